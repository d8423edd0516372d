id: go-missing-means-found
language: go
defect: inverted-flag
explanation: The test of ok is the wrong way round, so a value that is there is refused and a missing one is used.
narrow: true
mentions: ["if !ok {|if !found {|if !exists {"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, pattern: $CONDITION, regex: ^!(ok|found|exists)$}
    - not: {any: [{has: {field: initializer, regex: .}}, {has: {field: alternative, regex: .}}]}
    - has:
        field: consequence
        has:
          has:
            nthChild: {position: 1, reverse: true}
            any: [{kind: return_statement}, {kind: continue_statement}]
    - follows: {matches: lookup}
utils:
  # A map lookup or a type assertion, where every reader knows what the flag means.
  lookup:
    kind: short_var_declaration
    all:
      - has: {field: left, pattern: $LOCALS}
      - has: {field: right, has: {any: [{kind: index_expression}, {kind: type_assertion_expression}]}}
let:
  flag: "{{ CONDITION[1:] }}"
  value: "{{ LOCALS.partition(',')[0] }}"
where:
  - LOCALS == value ~ ', ' ~ flag and value != '_'
  - below is naming(value) and MATCH is not naming(value)
  - function is not matching('\\S +//')
before:
  CONDITION: "{{ flag }} == false"
bug:
  CONDITION: "{{ CONDITION | negate }}"
examples:
  match:
    - |
      func price(prices map[string]int, item string) (int, error) {
      	cents, ok := prices[item]
      	if !ok {
      		return 0, ErrUnknown
      	}
      	return cents, nil
      }
  skip:
    - |
      func visit(seen map[string]bool, key string) {
      	_, ok := seen[key]
      	if !ok {
      		return
      	}
      	walk(key)
      }
