id: python-state-guard
language: python
defect: inverted-flag
explanation: The guard tests the flag the wrong way round, so it refuses the good state and lets the bad one through.
narrow: true
shapes: [addition, commit]
mentions: ["closed:|closing:|started:|running:|open:|connected:|frozen:|locked:|finished:|initialized:|enabled:|active:|paused:|stopped:|cancelled:", "raise "]
rule:
  kind: if_statement
  all:
    - has:
        field: condition
        pattern: $TEST
        regex: '^(not )?[\w.]*[._](closed|closing|started|running|open|connected|frozen|locked|finished|initialized|enabled|active|paused|stopped|cancelled)$'
    - has: {field: consequence, pattern: $EXIT, has: {nthChild: 1, kind: raise_statement}}
    - not: {has: {any: [{kind: comment}, {kind: elif_clause}, {kind: else_clause}]}}
let:
  state: "{{ TEST | findall('[a-z]+$') | first }}"
where:
  # The error names the state, which shows what the guard is for.
  - state in EXIT.lower() or (state == 'open' and 'closed' in EXIT.lower())
bug:
  TEST: "{{ TEST | negate }}"
examples:
  match:
    - |
      def write(self, data):
          if self._closed:
              raise ValueError("write to a closed file")
          self._chunks.append(data)
  skip:
    - |
      def configure(self, options):
          if self._running:
              raise RuntimeError("wrong state")
          self._options = options
