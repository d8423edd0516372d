id: python-logged-not-raised
language: python
defect: swallowed-error
explanation: The new handler logs the failure but does not raise it again, so the caller carries on without knowing.
narrow: true
shapes: [edit]
mentions: [".error(|.exception(|.warning(|.critical(|.debug(|.info(", "raise\n", "except"]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $BODY}
    - has:
        kind: except_clause
        nthChild: 2
        has:
          kind: block
          pattern: $HANDLING
          all:
            - has: {nthChild: 1, pattern: $LOG, regex: '(?i)^[\w.]*log\w*\.(error|exception|warning|critical|debug|info)\('}
            - has: {nthChild: 2, regex: ^raise$}
    - not: {has: {nthChild: 3}}
where:
  - "'#' not in MATCH and MATCH.count('\n') < 20"
  # Only where a result goes missing is carrying on plainly wrong.
  - >-
    BODY is matching('\\breturn \\w') or below is matching('\\breturn True\\b') or
    BODY | findall('(?m)^\\s*(\\w+) = ') | select('in', below | findall('\\w+')) | reject('in', above | findall('\\w+')) | list
before: "{{ BODY }}"
bug:
  HANDLING: "{{ LOG | here }}"
examples:
  match:
    - |
      def load(path):
          try:
              return json.loads(path.read_text())
          except OSError as error:
              log.error("cannot read %s: %s", path, error)
              raise
  skip:
    - |
      def notify(listener, event):
          try:
              listener(event)
          except Exception:
              log.exception("listener failed")
              raise
