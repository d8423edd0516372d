id: go-nil-test-last
language: go
defect: null-check
explanation: The condition reads through the pointer before it tests it for nil, so nil panics.
narrow: true
mentions: [" != nil && | == nil "]
rule:
  kind: if_statement
  all:
    - not: {any: [{has: {field: initializer, regex: .}}, {has: {field: alternative, regex: .}}]}
    - has: {field: consequence, pattern: $BODY}
    - has:
        field: condition
        pattern: $CONDITION
        all:
          - any: [{pattern: $VALUE != nil && $USE}, {pattern: $VALUE == nil || $USE}]
          - has: {field: left, pattern: $TEST}
          # A method may accept a nil receiver. A field cannot be read from one.
          - has:
              field: right
              any: [{matches: read}, {has: {stopBy: end, matches: read}}]
utils:
  read:
    any: [{kind: selector_expression}, {kind: unary_expression, regex: '^\*'}]
    has: {field: operand, pattern: $VALUE}
    not: {inside: {kind: call_expression, field: function}}
let:
  join: "{{ '&&' if '!=' in TEST else '||' }}"
where:
  - USE is not matching('&&|\\|\\||\\n') and BODY is not commented
  # An asserted value is hardly ever a nil pointer, and a field of a field is mostly settled by the caller.
  - VALUE.count('.') < 2 and above is not matching('\\b' ~ VALUE | literally ~ ' := .*\\.\\(\\*')
  # Only a short body that leaves can have stood under each test in turn.
  - join == '&&' or (BODY is leaving and BODY.count('\n') == 2)
before: |
  {% if join == '&&' %}
  if {{ TEST }} {
      if {{ USE }} {{ BODY }}
  }
  {% else %}
  if {{ TEST }} {{ BODY }}
  if {{ USE }} {{ BODY }}
  {% endif %}
bug:
  CONDITION: "{{ CONDITION | swap }}"
examples:
  match:
    - |
      func timeout(options *Options) time.Duration {
      	if options != nil && options.Timeout > 0 {
      		return options.Timeout
      	}
      	return time.Minute
      }
    - |
      func timeout(options *Options) time.Duration {
      	if options == nil || options.Timeout == 0 {
      		return time.Minute
      	}
      	return options.Timeout
      }
  skip:
    - |
      func timeout(options *Options) time.Duration {
      	if options != nil && options.GetTimeout() > 0 {
      		return options.Timeout
      	}
      	return time.Minute
      }
