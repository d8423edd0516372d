id: python-restore-without-finally
language: python
defect: missing-cleanup
explanation: State is put back only if the work succeeds, so an exception leaves the temporary value in place.
narrow: true
shapes: [addition, commit]
mentions: ["finally:"]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $BODY}
    - has: {kind: finally_clause, has: {kind: block, pattern: $RESTORE, regex: '^\w+\.[\w.]+ = \w+$'}}
    - not: {has: {any: [{kind: except_clause}, {kind: comment}]}}
let:
  state: "{{ RESTORE.partition(' = ')[0] }}"
  saved: "{{ RESTORE.partition(' = ')[2] }}"
where:
  # The old value is saved in view, which shows that it must come back.
  - saved ~ ' = ' ~ state ~ '\n' in above
  - BODY is not matching('\\b(return|continue|break)\\b') and BODY.count('\n') < 15 and BODY is matching('\\(|yield')
  # Other state may not matter once the call has failed.
  - BODY is naming('yield') or state is matching('^(sys|os)\\.')
bug: |
  {{ BODY | here }}
  {{ RESTORE | here }}
examples:
  match:
    - |
      @contextmanager
      def redirected(stream):
          previous = sys.stdout
          sys.stdout = stream
          try:
              yield
          finally:
              sys.stdout = previous
  skip:
    - |
      def parse_block(self):
          depth = self.depth
          self.depth += 1
          try:
              self.parse_statements()
          finally:
              self.depth = depth
    - |
      def run(self):
          try:
              self.step()
          finally:
              self.last = None
