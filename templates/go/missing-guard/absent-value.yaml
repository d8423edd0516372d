id: go-absent-value
language: go
defect: missing-guard
explanation: The value may be nil, empty or zero, and is used with no check.
omission: true
mentions: [" == nil {|if len(| == 0 {| <= 0 {| < 0 {| == -1 {| >= len("]
rule:
  kind: if_statement
  all:
    - has:
        field: condition
        pattern: $TEST
        any:
          - pattern: $INDEX >= len($VALUE)
          - pattern: $INDEX == -1
          - pattern: $INDEX < 0
          - {kind: binary_expression, regex: '^len\(.* (== 0|< \d+|!= \d+)$', has: {field: left, has: {has: {pattern: $VALUE}, kind: argument_list}}}
          - pattern: $VALUE == nil
          - pattern: $VALUE == 0
          - pattern: $VALUE <= 0
    - has: {field: consequence, pattern: $BODY}
    - not: {any: [{has: {field: initializer, regex: .}}, {has: {field: alternative, regex: .}}]}
needed_by: >-
  {% set v = VALUE | literally %}
  {%- if INDEX %}\w\[:?{{ INDEX | literally }}:?\]
  {%- elif 'nil' in TEST %}(?<![\w.]){{ v }}\.\w+\b(?!\()|\*{{ v }}\b
  {%- else %}(?<![\w.]){{ v }}\[(\d+\]|len\(|[1-9]\d*:|:[1-9])|[/%] ?(len\()?{{ v }}\b(?!\.){% endif %}
where:
  - BODY is leaving and between | length < rest | length and VALUE != 'err'
  - between is not matching('\\b(if|for|switch) .*\\b' ~ (VALUE or INDEX) | literally ~ '\\b[^.\\[]')
  # The reader must be able to see that it may be nil.
  - >-
    'nil' not in TEST or 'return nil, nil' in added
    or above is matching('\\b' ~ VALUE | literally ~ '( :?= (.*\\]\\n|.*(?i:find|lookup|get|By[A-Z]|Front\\(|Back\\())|, \\w+ :?= .*(Find|Lookup|By[A-Z])| \\*[\\w.]+\\n)')
    or below[between | length:].startswith('*')
  # A test for a nil receiver is mostly a courtesy.
  - above is not matching('func \\(' ~ VALUE | literally ~ ' \\*')
  # Splitting at a separator never gives an empty slice.
  - TEST is not matching('(== 0|< 1)$') or above is not matching(VALUE | literally ~ ' :?= strings\\.Split')
bug: ""
examples:
  match:
    - |
      func token(header string) string {
      	parts := strings.Fields(header)
      	if len(parts) != 2 {
      		return ""
      	}
      	return parts[1]
      }
    - |
      func email(users map[string]*User, name string) string {
      	user := users[name]
      	if user == nil {
      		return ""
      	}
      	return user.Email
      }
  skip:
    - |
      func email(user *User) string {
      	if user == nil {
      		return ""
      	}
      	return user.Email
      }
    - |
      func first(list string) string {
      	ids := strings.Split(list, ",")
      	if len(ids) == 0 {
      		return ""
      	}
      	return ids[0]
      }
