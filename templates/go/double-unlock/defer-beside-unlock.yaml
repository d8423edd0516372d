id: go-defer-beside-unlock
language: go
defect: double-unlock
explanation: The mutex is unlocked by hand and again by a defer, and the second unlock is fatal.
narrow: true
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
  owner: "{{ MATCH.partition('.')[0] }}"
  held: "{{ below.partition(UNLOCK)[0] }}"
  rest: "{{ below.partition(UNLOCK)[2] }}"
  # With nothing left to do after the unlock, the edit moves to a defer. Otherwise it moves away from one.
  to_defer: "{{ 'yes' if rest is matching('^\\\\s*(return[\\\\w, ]*\\\\s*)?\\\\}\\\\s*$') else '' }}"
where:
  - UNLOCK == MATCH.replace('Lock()', 'Unlock()')
  - function | findall('(Lock|Unlock)\\(') | length == 2
  - held.strip() and held is not matching('\\b(return|defer|goto)\\b')
  # Else a reader must wonder whether the rest still needs the lock.
  - rest is not naming(owner)
  - function is not matching('\\S +//|//.*(?i:lock)') and held is not matching('//.*\\s*$')
before:
  MATCH: |
    {{ MATCH }}
    {{ '' if to_defer else 'defer ' ~ UNLOCK }}
  UNLOCK: "{{ UNLOCK if to_defer else '' }}"
twin:
  MATCH: |
    {{ MATCH }}
    {{ 'defer ' ~ UNLOCK if to_defer else '' }}
  UNLOCK: "{{ '' if to_defer else UNLOCK }}"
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
      	for _, handle := range handlers {
      		handle(event)
      	}
      }
    - |
      func (b *Bus) Len() int {
      	b.mu.RLock()
      	n := len(b.handlers)
      	b.mu.RUnlock()
      	return n
      }
  skip:
    - |
      func (b *Bus) Drain() {
      	b.mu.Lock()
      	events := b.take()
      	b.mu.Unlock()
      	deliver(events)
      	b.mu.Lock()
      }
