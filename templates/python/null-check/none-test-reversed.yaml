id: python-none-test-reversed
language: python
defect: null-check
explanation: The comparison with None lost its negation, so the value is used only when it is None.
narrow: true
# Here the twin has the `not`. In python-flipped-guard the bug has it, so the word gives neither away.
shapes: [edit]
mentions: [" is not None:"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, all: [{pattern: $TEST}, {pattern: $VALUE is not None}]}
    # A longer block is left to python-use-outside-guard.
    - has: {field: consequence, pattern: $BODY, regex: '^[\w.]+\(.*\)$'}
    - not: {has: {any: [{kind: comment}, {kind: elif_clause}, {kind: else_clause}]}}
where:
  - BODY.startswith(VALUE ~ '.')
before:
  TEST: "{{ VALUE }} != None"
bug:
  TEST: "{{ TEST | negate }}"
examples:
  match:
    - |
      def close(self):
          if self._socket is not None:
              self._socket.close()
  skip:
    - |
      def add(self, item):
          if item is not None:
              self._items.append(item)
