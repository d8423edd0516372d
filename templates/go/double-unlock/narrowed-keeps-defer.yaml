id: go-narrowed-keeps-defer
language: go
defect: double-unlock
explanation: The mutex is now unlocked early, but its deferred unlock is still there, and the second unlock is fatal.
narrow: true
shapes: [edit]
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
  rest: "{{ below.partition(UNLOCK)[2] }}"
where:
  # A one-line function has no room for another line.
  - above is matching('\\n\\t+$')
  - UNLOCK == MATCH.replace('Lock()', 'Unlock()')
  - function | findall('(Lock|Unlock)\\(') | length == 2
  - held.strip() and held is not matching('\\b(return|defer|goto)\\b|//.*\\s*$')
  # There is work to move out of the lock, and it plainly does not need the lock.
  - rest is matching('(?m)^[^/\\n]*\\(') and MATCH.count('.') > 1
  - rest is not naming(MATCH.partition('.')[0])
  - function is not matching('\\S +//|//.*(?i:lock)')
before:
  MATCH: |
    {{ MATCH }}
    defer {{ UNLOCK }}
  UNLOCK: ""
bug:
  MATCH: |
    {{ MATCH }}
    defer {{ UNLOCK | here }}
  UNLOCK: "{{ UNLOCK | here }}"
examples:
  match:
    - |
      func (b *Bus) Publish(event Event) {
      	b.mu.Lock()
      	handlers := slices.Clone(b.handlers)
      	b.mu.Unlock()
      	for _, handler := range handlers {
      		handler(event)
      	}
      }
  skip:
    - |
      func (b *Bus) Publish(event Event) {
      	b.mu.Lock()
      	b.sent++
      	b.mu.Unlock()
      	b.deliver(event)
      }
