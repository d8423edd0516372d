id: python-zero-refused
language: python
defect: off-by-one
explanation: The check refuses zero, though its own message says that only negative values are wrong.
narrow: true
shapes: [addition, commit]
mentions: [" < 0:", "raise "]
rule:
  kind: if_statement
  all:
    - has: {field: condition, pattern: $TEST, regex: '^[\w.]+ < 0$'}
    # The message is the evidence that zero is allowed.
    - has: {field: consequence, has: {nthChild: 1, kind: raise_statement, regex: '(?i)negative|>= ?0|or equal to (0|zero)'}}
bug:
  TEST: "{{ TEST | nudge }}"
examples:
  match:
    - |
      def seek(self, offset):
          if offset < 0:
              raise ValueError("offset must not be negative")
          self._position = offset
  skip:
    - |
      def resize(self, size):
          if size < 0:
              raise ValueError("invalid size")
          self._size = size
