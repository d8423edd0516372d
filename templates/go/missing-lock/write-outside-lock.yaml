id: go-write-outside-lock
language: go
defect: missing-lock
explanation: Shared state is written just outside the lock that guards it, so concurrent calls race.
narrow: true
mentions: [".Lock()"]
rule:
  pattern: $WRITE
  any:
    - {kind: assignment_statement, regex: '^\w+(\.\w+)+(\[.*\] =| [-+]=| = append\()'}
    - {kind: inc_statement, regex: '^\w+\.'}
    - {kind: dec_statement, regex: '^\w+\.'}
    - {kind: expression_statement, regex: '^delete\(\w+\.'}
  all:
    - any:
        - follows: {matches: lock}
        - follows: {kind: defer_statement, regex: 'Unlock\(\)$', follows: {matches: lock}}
        - precedes: {pattern: $UNLOCK, kind: expression_statement, regex: '^[\w.]+\.Unlock\(\)$'}
          not: {inside: {inside: {inside: {kind: if_statement}}}}
utils:
  lock: {pattern: $LOCK, kind: expression_statement, regex: '^[\w.]+\.Lock\(\)$'}
let:
  owner: "{{ WRITE | findall('(\\\\w+)\\\\.') | first }}"
where:
  # A one-line function has no room for another line.
  - above is matching('\\n\\t+$')
  - (LOCK or UNLOCK).startswith(owner ~ '.') and function | findall('Lock\\(') | length == 1
  # The lock must still have something to guard.
  - >-
    (below.partition('Unlock()')[0] if LOCK else above.rpartition('Lock()')[2] ~ 'x.')
    | findall('\\b' ~ owner ~ '\\.') | length > ('Unlock()' in below and LOCK != '')
  - WRITE is not matching('\\n') and function is not matching('\\S +//') and MATCH is not commented
before: ""
bug:
  MATCH: ""
  LOCK: |
    {{ WRITE | here }}
    {{ LOCK }}
  UNLOCK: |
    {{ UNLOCK }}
    {{ WRITE | here }}
examples:
  match:
    - |
      func (c *Cache) Put(key string, value []byte) {
      	c.mu.Lock()
      	defer c.mu.Unlock()
      	c.bytes += len(value) - len(c.entries[key])
      	c.entries[key] = value
      }
    - |
      func (c *Cache) Take(key string) []byte {
      	c.mu.Lock()
      	value := c.entries[key]
      	delete(c.entries, key)
      	c.mu.Unlock()
      	return value
      }
  skip:
    - |
      func (c *Cache) Fill(batch *Batch) {
      	c.mu.Lock()
      	defer c.mu.Unlock()
      	batch.tries++
      	c.entries[batch.key] = batch.value
      }
