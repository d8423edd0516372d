id: python-default-not-applied
language: python
defect: missing-fallback
explanation: The optional value is never given its default, so None is used in its place.
narrow: true
omission: true
mentions: ["None|.get(", " is None:|if not | or "]
rule:
  any:
    - kind: if_statement
      all:
        - has: {field: condition, any: [{pattern: $VALUE is None}, {pattern: not $VALUE}]}
        - has: {field: consequence, has: {nthChild: {position: 1, reverse: true}, has: {kind: assignment, has: {field: left, pattern: $VALUE}}}}
        - not: {has: {any: [{kind: elif_clause}, {kind: else_clause}]}}
    - {kind: expression_statement, has: {pattern: $VALUE = $VALUE or $_}}
constraints:
  VALUE: {kind: identifier}
needed_by: '(?<![\w."'']){{ VALUE }}\b(?!=)'
where:
  - MATCH.count('\n') < 5
  - >-
    above is matching('\\b' ~ VALUE ~ '((: [^=\\n]+)? ?= ?None\\b| = .*((?<!objects)\\.get\\([^,()]*\\)|\\.first\\(\\))\\n)')
  # Whatever it is handed to may have a default of its own.
  - >-
    below[between | length + VALUE | length:] is matching('^(\\.[a-z_]|[\\[(]| ([-+*/<>]|[<>]=) |\\})')
    or between is matching('( in |\\b(int|float|len|list|set|sorted|range|open)\\(| [-+*/<>] | [<>]= |\\*\\*|\\breturn )$')
bug: ""
examples:
  match:
    - |
      def is_late(check, now=None):
          if now is None:
              now = timezone.now()
          return now > check.deadline
  skip:
    - |
      def connect(host, timeout=None):
          if timeout is None:
              timeout = 30
          return open_socket(host, timeout=timeout)
