id: python-closed-in-one-branch
language: python
defect: missing-cleanup
explanation: The clean-up stands inside the `if` above it, so it is skipped whenever that condition is false.
mentions: [".close()|.quit()|.release()|.shutdown()|.terminate()|.disconnect()|.stop()|.cancel()", "if "]
rule:
  kind: if_statement
  all:
    - has: {field: consequence, pattern: $BODY}
    - not: {has: {any: [{kind: comment}, {kind: elif_clause}, {kind: else_clause}]}}
    - precedes: {kind: expression_statement, pattern: $CLEANUP, regex: '^[\w.]+\.(close|quit|release|shutdown|terminate|disconnect|stop|cancel)\(\)$'}
let:
  resource: "{{ CLEANUP.rpartition('.')[0] }}"
where:
  # The function took the resource itself, or closing is its whole job.
  - >-
    (name is matching('(?i)^_*(close|exit|shutdown|stop|disconnect|cleanup|teardown)') and resource != 'self') or
    resource ~ '.acquire()' in above or above is matching('(?m)^\\s*' ~ resource | literally ~ ' = .*(?i:open|socket|connect|file)\\w*\\(')
  - BODY is not matching('\\b(return|raise|continue|break)\\b') and BODY.count('\n') < 8
  # The condition must be about something else, or it may be the very test of whether to clean up.
  - MATCH.split('\n')[0] is not matching('(?i)clos|open|' ~ resource | literally ~ '\\b') and '\n' in MATCH
  - name != '__init__' and CLEANUP not in BODY and CLEANUP not in below.partition(CLEANUP)[2]
before:
  BODY: |
    {{ BODY }}
    {{ CLEANUP }}
  CLEANUP: |
    else:
        {{ CLEANUP }}
bug:
  BODY: |
    {{ BODY }}
    {{ CLEANUP | here }}
  CLEANUP: ""
examples:
  match:
    - |
      def close(self):
          if self._buffer:
              self._flush()
          self._socket.close()
  skip:
    - |
      def close(self):
          if not self._closed:
              self._flush()
          self._socket.close()
