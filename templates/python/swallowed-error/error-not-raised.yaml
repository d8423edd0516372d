id: python-error-not-raised
language: python
defect: swallowed-error
explanation: The handler makes an exception but never raises it, so the failure is lost and the code carries on.
narrow: true
shapes: [addition, commit]
mentions: ["except ", "raise "]
rule:
  kind: raise_statement
  has: {nthChild: 1, kind: call, pattern: $ERROR, regex: '^[\w.]*[A-Z]\w*(Error|Exception)\('}
  inside: {kind: block, pattern: $HANDLING, inside: {kind: except_clause}}
where:
  - "'#' not in HANDLING ~ above.split('\n')[-2]"
  # Lines aligned with an opening bracket would be left out of line.
  - ERROR is matching('\\A(.*\\Z|[\\w.]+\\(\\n)')
  # Without its `from`, the handler would be left naming an error that it never uses.
  - MATCH is not matching('\\) from (?!None)') or ERROR is naming(MATCH.split()[-1])
bug: "{{ ERROR | here }}"
examples:
  match:
    - |
      def read_port(text):
          try:
              return int(text)
          except ValueError:
              raise ConfigError(f"{text} is not a port")
  skip:
    - |
      def read_port(text):
          try:
              return int(text)
          except ValueError:
              raise complain(text)
