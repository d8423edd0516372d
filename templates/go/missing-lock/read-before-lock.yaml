id: go-read-before-lock
language: go
defect: missing-lock
explanation: The map is read before the lock is taken, although it is written under that lock, so concurrent calls race.
narrow: true
shapes: [addition, commit]
mentions: [".Lock()", "defer "]
rule:
  kind: short_var_declaration
  has: {field: right, has: {kind: index_expression, has: {field: operand, pattern: $MAP, regex: '^\w+\.\w+$'}}}
  follows:
    kind: defer_statement
    regex: Unlock\(\)$
    follows: {pattern: $LOCK, kind: expression_statement, regex: '^[\w.]+\.Lock\(\)$'}
where:
  # A one-line function has no room for another line.
  - above is matching('\\n\\t+$')
  - below is matching('delete\\(' ~ (MAP | literally) ~ ',|' ~ (MAP | literally) ~ '\\[.*\\] = ')
  - function is not matching('\\S +//') and MATCH is not commented
bug:
  MATCH: ""
  LOCK: |
    {{ MATCH | here }}
    {{ LOCK }}
examples:
  match:
    - |
      func (r *Registry) Counter(name string) *Counter {
      	r.mu.Lock()
      	defer r.mu.Unlock()
      	counter, ok := r.counters[name]
      	if !ok {
      		counter = new(Counter)
      		r.counters[name] = counter
      	}
      	return counter
      }
  skip:
    - |
      func (r *Registry) Add(name string) {
      	r.mu.Lock()
      	defer r.mu.Unlock()
      	weight := r.weights[name]
      	r.total += weight
      }
