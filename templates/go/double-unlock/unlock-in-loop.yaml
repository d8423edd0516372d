id: go-unlock-in-loop
language: go
defect: double-unlock
explanation: The unlock is inside the loop, so the second pass unlocks a mutex that is not locked, which is fatal.
narrow: true
shapes: [edit]
mentions: ["Unlock()", "defer ", "range "]
rule:
  kind: for_statement
  inside: {inside: {inside: {any: [{kind: function_declaration}, {kind: method_declaration}]}}}
  has: {kind: range_clause}
  follows:
    stopBy: end
    pattern: $DEFER
    kind: defer_statement
    has: {pattern: $UNLOCK, regex: '^[\w.]+\.R?Unlock\(\)$'}
    follows: {regex: '^[\w.]+\.R?Lock\(\)$'}
where:
  - function | findall('Unlock\\(') | length == 1 and function.count('defer ') == 1
  # The edit unlocks by hand, so there must be no other way out, and no more need of the lock.
  - (above.partition(DEFER)[2] ~ MATCH) is not matching('\\b(return|panic|goto|break|continue)\\b')
  - below is not naming(UNLOCK.partition('.')[0]) and UNLOCK.count('.') > 1
  - below is matching('^(\\s*(sort\\.|slices\\.|return\\b).*)+\\s*\\}\\s*$')
  - MATCH.endswith('\n}') and function is not matching('\\S +//')
twin:
  DEFER: ""
  MATCH: |
    {{ MATCH }}
    {{ UNLOCK | here }}
bug:
  DEFER: ""
  MATCH: |
    {{ MATCH[:-1].rstrip() }}
        {{ UNLOCK | here }}
    }
examples:
  match:
    - |
      func (r *Registry) Names() []string {
      	r.mu.Lock()
      	defer r.mu.Unlock()
      	var names []string
      	for name := range r.counters {
      		names = append(names, name)
      	}
      	sort.Strings(names)
      	return names
      }
  skip:
    - |
      func (r *Registry) Reset() {
      	r.mu.Lock()
      	defer r.mu.Unlock()
      	for name := range r.counters {
      		delete(r.counters, name)
      	}
      	r.resets++
      }
