id: go-defer-beside-unlock
language: go
defect: double-unlock
explanation: The mutex is unlocked by hand and again by a defer, and the second unlock is fatal.
narrow: true
shapes: [addition, commit]
mentions: ["Unlock()"]
rule:
  kind: expression_statement
  regex: ^[\w.]+\.R?Lock\(\)$
  inside: {inside: {inside: {any: [{kind: function_declaration}, {kind: method_declaration}]}}}
  precedes:
    stopBy: end
    pattern: $UNLOCK
    kind: expression_statement
    regex: ^[\w.]+\.R?Unlock\(\)$
let:
  held: "{{ below.partition(UNLOCK)[0] }}"
where:
  # A one-line function has no room for another line.
  - above is matching('\\n\\t+$')
  - UNLOCK == MATCH.replace('Lock()', 'Unlock()')
  - function | findall('(Lock|Unlock)\\(') | length == 2
  - held.strip() and held is not matching('\\b(return|defer|goto)\\b')
  # Else a reader must wonder whether the rest still needs the lock.
  - below.partition(UNLOCK)[2] is not naming(MATCH.partition('.')[0])
  - function is not matching('\\S +//|//.*(?i:lock)')
bug:
  MATCH: |
    {{ MATCH }}
    defer {{ UNLOCK | here }}
  UNLOCK: "{{ UNLOCK | here }}"
examples:
  match:
    - |
      func (b *Bus) Len() int {
      	b.mu.RLock()
      	n := len(b.handlers)
      	b.mu.RUnlock()
      	return n
      }
  skip:
    - |
      func (b *Bus) Stop() { b.mu.Lock(); b.stopped = true; b.mu.Unlock() }
    - |
      func (b *Bus) Drain() {
      	b.mu.Lock()
      	events := b.take()
      	b.mu.Unlock()
      	deliver(events)
      	b.mu.Lock()
      }
