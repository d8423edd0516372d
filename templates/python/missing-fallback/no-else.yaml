id: python-no-else
language: python
defect: missing-fallback
explanation: No branch gives the variable a value in the remaining case, so using it raises UnboundLocalError.
narrow: true
omission: true
mentions: ["else:"]
rule:
  kind: else_clause
  inside: {kind: if_statement, pattern: $CHOICE}
  has:
    field: body
    has: {nthChild: 1, has: {kind: assignment, has: {field: left, kind: identifier, pattern: $VALUE}}}
needed_by: '(?<![\w."'']){{ VALUE }}\b(?! ?=)'
where:
  - MATCH.count('\n') == 1 and between | length < rest | length
  - function.partition(CHOICE.partition('\n')[0])[0] is not naming(VALUE) and between is not naming(VALUE)
  - between is not matching('\\bif ')
bug: ""
examples:
  match:
    - |
      def subject(check):
          if check.is_down:
              state = "DOWN"
          elif check.is_late:
              state = "LATE"
          else:
              state = "UP"
          return f"{check.name} is {state}"
  skip:
    - |
      def subject(check, state):
          if check.is_down:
              state = "DOWN"
          else:
              state = "UP"
          return f"{check.name} is {state}"
