id: python-stale-after-failure
language: python
defect: missing-step
explanation: The loop goes on with an item that failed, and uses the value left from the item before it.
narrow: true
quiet: true
omission: true
mentions: ["try:", "except", " continue\n"]
rule:
  kind: continue_statement
  follows: {kind: expression_statement}
  inside:
    inside:
      kind: except_clause
      inside: {not: {has: {kind: else_clause}}, has: {field: body, has: {has: {kind: assignment, has: {field: left, kind: identifier, pattern: $RESULT}}}}}
needed_by: '(?<![\w."'']){{ RESULT }}\b(?! ?=)'
where:
  - above | findall('\\b' ~ RESULT ~ '\\b ?[=:]') | length == 1
  - between is not matching('\\b(if|except|else)\\b')
bug: ""
examples:
  match:
    - |
      def load(lines):
          for line in lines:
              try:
                  record = json.loads(line)
              except ValueError:
                  log.warning("cannot read %r", line)
                  continue
              store(record)
  skip:
    - |
      def load(lines):
          for line in lines:
              record = {}
              try:
                  record = json.loads(line)
              except ValueError:
                  log.warning("cannot read %r", line)
                  continue
              store(record)
