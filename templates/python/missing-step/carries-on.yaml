id: python-carries-on
language: python
defect: missing-step
explanation: The failure is reported, and the code then carries on with the value that it did not get.
narrow: true
omission: true
mentions: ["except|if not | is None:", "continue|return"]
rule:
  any: [{kind: continue_statement}, {kind: return_statement, regex: '^return( None| False)?$'}]
  follows: {kind: expression_statement}
  inside:
    inside:
      any:
        - kind: except_clause
          inside: {not: {has: {kind: else_clause}}, has: {field: body, has: {has: {kind: assignment, has: {field: left, kind: identifier, pattern: $RESULT}}}}}
        - kind: if_statement
          has: {field: condition, any: [{pattern: $VALUE is None}, {pattern: not $VALUE}]}
          not: {has: {any: [{kind: elif_clause}, {kind: else_clause}]}}
constraints:
  VALUE: {kind: identifier}
needed_by: '(?<![\w."'']){{ RESULT or VALUE }}\b(?! ?=)'
where:
  - RESULT or below[between | length + VALUE | length:] is matching('^(\\.[a-z_]|\\[)')
  - RESULT or above is matching('\\b' ~ VALUE ~ ' = .*\\(')
  - not RESULT or above | findall('\\b' ~ RESULT ~ '\\b ?[=:]') | length == 1
  # In a loop, the value is stale rather than missing, which has its own template.
  - not RESULT or MATCH != 'continue'
  - between is not matching('\\b(if|except|else)\\b')
bug: ""
examples:
  match:
    - |
      def load(line):
          try:
              record = json.loads(line)
          except ValueError:
              log.warning("skipping %r", line)
              return
          store(record)
  skip:
    - |
      def load(line):
          record = {}
          try:
              record = json.loads(line)
          except ValueError:
              log.warning("skipping %r", line)
              return
          store(record)
