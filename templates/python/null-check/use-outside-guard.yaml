id: python-use-outside-guard
language: python
defect: null-check
explanation: A use of the value stands just outside the block that checks it for None, so None raises there.
narrow: true
mentions: [" is not None:"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, pattern: $VALUE is not None}
    - has:
        field: consequence
        pattern: $BODY
        has: {nthChild: {position: 1, reverse: true}, kind: expression_statement, pattern: $LAST, follows: {regex: .}}
    - not: {has: {field: alternative, regex: .}}
constraints:
  VALUE: {regex: '^[\w.]+$'}
let:
  kept: "{{ MATCH | remove(LAST) if '\n' not in LAST else '' }}"
where:
  - kept and MATCH is not matching('#|assert') and MATCH.count('\n') < 12
  - LAST is dereferencing(VALUE)
  # `before` lacks the statement, so nothing may depend on it.
  - LAST is not matching('^[\\w, ]+(:.*)? = ') and BODY is not assigning(VALUE)
before: "{{ kept }}"
bug: |
  {{ kept }}
  {{ LAST | here }}
examples:
  match:
    - |
      def stop(self):
          if self._worker is not None:
              self._stopping.set()
              self._worker.join()
  skip:
    - |
      def stop(self):
          if self._worker is not None:
              self._worker.join()
              self._stopped.set()
    - |
      def flush(self, rows):
          if rows:
              self._write(rows)
              rows.clear()
