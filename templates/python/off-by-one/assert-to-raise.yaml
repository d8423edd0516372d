id: python-assert-to-raise
language: python
defect: off-by-one
explanation: The check that replaces the assertion is not its exact opposite, so the value at the limit changes sides.
narrow: true
shapes: [edit]
mentions: [" > | >= | < | <= ", "raise "]
rule:
  kind: if_statement
  all:
    - has: {field: condition, pattern: $TEST, regex: '^([\w.]+|len\([\w.]+\)) [<>]=? (\d+|[\w.]*[A-Z_]{3,}|len\([\w.]+\))$'}
    - has: {field: consequence, regex: ^.*$, has: {nthChild: 1, pattern: raise $_($MESSAGE)}}
    - not: {has: {any: [{kind: comment}, {kind: elif_clause}, {kind: else_clause}]}}
constraints:
  MESSAGE: {regex: '^f?["'']'}
where:
  # This test is so common that `<=` would come to mark the bug. python-zero-refused takes it, in the other shapes.
  - not TEST.endswith(' < 0')
  # At the edge of a span of time or a huge size, one more or less does no harm.
  - MATCH is not matching('(?i)time|delay|second|deadline|version|max_?size|bytes')
before: "assert {{ TEST | negate }}, {{ MESSAGE }}"
bug:
  TEST: "{{ TEST | nudge }}"
examples:
  match:
    - |
      def split_evenly(items, parts):
          if parts < 1:
              raise ValueError("need at least one part")
          return [items[start::parts] for start in range(parts)]
  skip:
    - |
      def wait(timeout):
          if timeout > MAX_WAIT:
              raise ValueError("too long")
          time.sleep(timeout)
