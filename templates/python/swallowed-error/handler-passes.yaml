id: python-handler-passes
language: python
defect: swallowed-error
explanation: The handler ignores a failure that the function should report, and the code below runs without its result.
narrow: true
shapes: [addition, commit]
mentions: ["except ", "raise "]
rule:
  kind: try_statement
  all:
    - has: {field: body, regex: '^.*$', has: {has: {pattern: $TARGET = $_}}}
    - has:
        kind: except_clause
        nthChild: 2
        pattern: $HANDLER
        has: {kind: block, has: {nthChild: 1, kind: raise_statement}}
    - not: {has: {nthChild: 3}}
    - precedes: {pattern: $NEXT, not: {kind: comment}}
constraints:
  TARGET: {kind: identifier}
where:
  # The next statement needs the value, and no earlier one stands in for it.
  - NEXT.split('\n')[0] is naming(TARGET) and above is not naming(TARGET)
  - "'#' not in MATCH and above is not matching('(?i)\\\\braises?\\\\b[^(]*\\\\n(?s:.*)\"\"\"')"
bug:
  HANDLER: |
    {{ HANDLER.split(':\n')[0] | sub(' as \\w+$', '') | here }}:
        {{ 'pass' | here }}
examples:
  match:
    - |
      def read_port(text):
          try:
              port = int(text)
          except ValueError as error:
              raise ConfigError(text) from error
          return check_range(port)
  skip:
    - |
      def read_port(text):
          port = 80
          try:
              port = int(text)
          except ValueError as error:
              raise ConfigError(text) from error
          return check_range(port)
