id: go-unprotected-operand
language: go
defect: missing-condition
explanation: The condition reads from a value without first testing that it is there, so it panics.
# Not narrow: whether the value is ever missing depends on the callers, so it takes a test to show a bug.
omission: true
mentions: [["&&", "||"], "nil|len("]
rule:
  kind: binary_expression
  inside: {kind: binary_expression, pattern: $BOTH}
  any:
    - pattern: $VALUE != nil
    - pattern: $VALUE == nil
    - {regex: '^len\(.* (==|>=?|<) \d+$', has: {field: left, has: {has: {pattern: $VALUE}, kind: argument_list}}}
    - pattern: $_ < len($VALUE)
needed_by: >-
  {% set v = VALUE | literally %}\A\s+{{ '\\|\\|' if MATCH is matching('== (nil|0)|\\) < ') else '&&' }}\s((?!&&|\|\|).)*?
  {%- if 'len(' in MATCH %}(?<![\w.]){{ v }}\[{% else %}((?<![\w.]){{ v }}\.\w+\b(?!\()|\*{{ v }}\b){% endif %}
where:
  # The reader must be able to see that it may be nil.
  - >-
    'len(' in MATCH or below is matching('^.*\\*' ~ VALUE | literally)
    or elsewhere is matching('\\b' ~ VALUE.split('.')[-1] | literally ~ '( [!=]= nil|\\s+\\*\\w.*(`|\\w\\n))')
  # A test for a nil receiver is mostly a courtesy.
  - above is not matching('func \\(' ~ VALUE | literally ~ ' \\*')
  # A call that gives no error gives a value.
  - >-
    'len(' in MATCH or above is not matching('err [=!]= nil (&&|\\|\\|) $')
bug:
  BOTH: "{{ BOTH | remove(MATCH) }}"
examples:
  match:
    - |
      func isComment(line string) bool {
      	return len(line) > 0 && line[0] == '#'
      }
  skip:
    - |
      func isComment(line string) bool {
      	return len(line) > 0 && strings.HasPrefix(line, "#")
      }
    - |
      func valid(text string) bool {
      	token, err := parse(text)
      	return err == nil && token != nil && token.Valid
      }

      func missing(token *Token) bool {
      	return token == nil
      }
