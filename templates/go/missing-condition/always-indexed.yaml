id: go-always-indexed
language: go
defect: missing-condition
explanation: An element is read even when the slice is too short, or the search found nothing.
narrow: true
omission: true
mentions: ["if len(| >= 0 {| != -1 {"]
rule:
  kind: if_statement
  all:
    - has:
        field: condition
        pattern: $TEST
        any:
          - {kind: binary_expression, regex: '^len\([\w.]+\) >=? \d+$', has: {field: left, has: {has: {pattern: $VALUE}, kind: argument_list}}}
          - pattern: $INDEX >= 0
          - pattern: $INDEX != -1
    - has: {field: consequence, pattern: $BODY}
    - not: {any: [{has: {field: initializer, regex: .}}, {has: {field: alternative, regex: .}}, {inside: {kind: if_statement}}]}
where:
  - MATCH.count('\n') < 5 and BODY is not exiting and BODY is not leaving and BODY is not matching(':=|//')
  - >-
    BODY is matching('\\w\\[:?' ~ INDEX | literally ~ ':?\\]') and above is matching(INDEX | literally ~ ' :?= .*Index') if INDEX
    else BODY is matching('(?<![\\w.])' ~ VALUE | literally ~ '\\[(\\d+\\]|len\\()')
  # Splitting at a separator never gives an empty slice.
  - TEST is not matching('(> 0|>= 1)$') or above is not matching(VALUE | literally ~ ' :?= strings\\.Split')
bug: "{{ MATCH | unwrap }}"
examples:
  match:
    - |
      func address(text string) (host, port string) {
      	parts := strings.Split(text, ":")
      	if len(parts) > 1 {
      		port = parts[1]
      	}
      	return parts[0], port
      }
  skip:
    - |
      func host(text string) (name string) {
      	parts := strings.Split(text, ":")
      	if len(parts) > 0 {
      		name = parts[0]
      	}
      	return name
      }
