id: go-found-means-missing
language: go
defect: inverted-flag
explanation: The test of ok is the wrong way round, so the branch runs with the zero value and never with a real one.
narrow: true
mentions: ["; ok {|; found {|; exists {"]
rule:
  kind: if_statement
  inside: {kind: statement_list}
  all:
    - has: {field: condition, pattern: $FLAG, regex: ^(ok|found|exists)$}
    - has: {field: consequence, pattern: $BODY}
    # A map lookup or a type assertion, where every reader knows what the flag means.
    - has:
        field: initializer
        pattern: $LOOKUP
        kind: short_var_declaration
        has: {field: right, has: {any: [{kind: index_expression}, {kind: type_assertion_expression}]}}
let:
  value: "{{ LOOKUP.partition(',')[0] }}"
where:
  - value != '_' and BODY is naming(value)
  # The edit narrows the scope of both names, so nothing else may use them.
  - (above ~ below) is not naming(value) and (above ~ below) is not naming(FLAG)
  - function is not matching('\\S +//|\\bgoto\\b')
before: |
  {{ LOOKUP }}
  {{ MATCH.replace(LOOKUP ~ '; ', '', 1) }}
bug:
  FLAG: "{{ FLAG | negate }}"
examples:
  match:
    - |
      func label(aliases map[string]string, name string) string {
      	if alias, ok := aliases[name]; ok {
      		return alias
      	}
      	return name
      }
  skip:
    - |
      func visit(seen map[string]bool, key string) {
      	if _, ok := seen[key]; ok {
      		walk(key)
      	}
      }
