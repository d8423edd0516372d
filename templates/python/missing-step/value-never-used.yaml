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
  # The reader must be able to see that the attribute is read or saved.
  - >-
    MATCH is not matching('^[\\w.]+ = ') or below is matching('\\.(save|store|commit)\\(')
    or added is matching('\\.' ~ MATCH.partition(' ')[0].rpartition('.')[2] ~ '\\b(?! = )')
  # Any other call may only check or show the value.
  - MATCH is matching('^[\\w.]+(\\[.*\\])? = |^(await )?[\\w.]+\\.(add|append|extend|update|remove|delete|write|set)\\w*\\(')
  # If every call needed the step, its loss would be glaring. It must apply an option, or stand in a branch.
  - >-
    above is matching('def \\w+\\(([^)]*,)?\\s*' ~ unused[0] ~ '(: [^=,\\n]+ = |=)')
    or above is matching('\\n( +)(if|elif|else|except)\\b(?!.*(POST|is_valid)).*\\n(\\1 .*\\n|\\n)*\\1 +$')
bug: ""
examples:
  match:
    - |
      def configure(self, host, timeout=30):
          self.timeout = timeout
          self.connection = connect(host)
      def read(self):
          return self.connection.read(self.timeout)
  skip:
    - |
      def configure(self, host, reason):
          logger.info("reconnecting: %s", reason)
          self.connection = self.pool.get()
    - |
      def __init__(self, url):
          self.pages = []
          self.url = url
    - |
      def subscribe(channel, token):
          channel.value = token
          channel.save()
