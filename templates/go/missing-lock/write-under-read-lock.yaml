id: go-write-under-read-lock
language: go
defect: missing-lock
explanation: The map is written under a read lock, which does not keep other callers out.
narrow: true
shapes: [addition, commit]
mentions: [".Lock()", "defer ", "] = |delete("]
rule:
  kind: expression_statement
  regex: ^\w+(\.\w+)?\.Lock\(\)$
  precedes: {kind: defer_statement, pattern: $UNLOCK, regex: 'Unlock\(\)$'}
let:
  mutex: "{{ MATCH[:-7] }}"
  owner: "{{ MATCH.partition('.')[0] }}"
where:
  # No types are known, so the file must show that this mutex has a read lock.
  - (mutex ~ '.RLock()') in file and 'sync.RWMutex' in file and 'sync.Mutex' not in file
  - UNLOCK == 'defer ' ~ mutex ~ '.Unlock()' and function | findall('(Lock|Unlock)\\(') | length == 2
  - below is matching('(?m)^\\s*(delete\\(' ~ owner ~ '\\.|' ~ owner ~ '\\.\\w+\\[.*\\] = )')
  - function is not matching('\\S +//')
bug:
  MATCH: "{{ mutex }}.RLock()"
  UNLOCK: defer {{ mutex }}.RUnlock()
examples:
  match:
    - |
      type Cache struct {
      	mu      sync.RWMutex
      	entries map[string]string
      }

      func (c *Cache) Get(key string) string {
      	c.mu.RLock()
      	defer c.mu.RUnlock()
      	return c.entries[key]
      }

      func (c *Cache) Put(key, value string) {
      	c.mu.Lock()
      	defer c.mu.Unlock()
      	c.entries[key] = value
      }
  skip:
    - |
      func (c *Cache) Put(key, value string) {
      	c.mu.Lock()
      	defer c.mu.Unlock()
      	c.entries[key] = value
      }
