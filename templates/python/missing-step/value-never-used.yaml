id: python-value-never-used
language: python
defect: missing-step
explanation: A value is taken in or worked out, and the step that should store or apply it is missing.
narrow: true
omission: true
rule:
  kind: expression_statement
  not: {regex: '(?i)\b(log\w*|print|warn\w*|debug|echo|stdout|stderr|console|span|metrics?|statsd|message\w*)\b|\n.*\n.*\n'}
  has:
    any:
      - {kind: assignment, has: {field: left, any: [{kind: attribute}, {kind: subscript}]}}
      - kind: call
      - kind: await
where:
  - unused
  # The receiver of a call is no value that the call applies.
  - not MATCH.removeprefix('await ').startswith(unused[0] ~ '.')
  # Without its last statement, or the one that uses a local, a function would too plainly do nothing.
  - MATCH is matching('^[\\w.]+(\\[.*\\])? = ') or below.strip() and above is not matching('\\b' ~ unused[0] ~ '(, \\w+)* = ')
bug: ""
examples:
  match:
    - |
      def configure(self, host, timeout):
          self.timeout = timeout
          self.connection = connect(host)
  skip:
    - |
      def configure(self, host, reason):
          logger.info("reconnecting: %s", reason)
          self.connection = self.pool.get()
