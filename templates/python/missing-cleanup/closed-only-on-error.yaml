id: python-closed-only-on-error
language: python
defect: missing-cleanup
explanation: The clean-up runs only when the work fails, so every successful call leaks the resource.
narrow: true
shapes: [addition, commit]
mentions: ["finally:", "close(|quit(|release("]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $BODY}
    - has: {kind: finally_clause, has: {kind: block, pattern: $CLEANUP, regex: '^[\w.]+\.(close|quit|release)\(\w*\)$'}}
    - not: {has: {any: [{kind: except_clause}, {kind: comment}]}}
let:
  resource: "{{ (CLEANUP | findall('\\\\((\\\\w+)\\\\)') or CLEANUP | findall('^(.+)\\\\.')) | first }}"
where:
  # The function takes the resource itself, and hands it to nobody who might give it back.
  - above is matching('(?m)^\\s*(\\w+, )?' ~ resource ~ '(, \\w+)? = .*\\(') and '.' not in resource or resource ~ '.acquire()' in above
  - below is not naming(resource) or resource == 'self'
  - BODY is not matching('\\b(yield|continue|break)\\b|return .*\\b' ~ resource ~ '\\b(?!\\.)') and BODY.count('\n') < 15
  - BODY is not matching('\\b(return|raise)\\b(?s:.*)\\n|\\n\\s+(return|raise)\\b')
  # These hold nothing that outlives the call.
  - above is not matching('StringIO|BytesIO|\\.cursor\\(')
bug: |
  try:
      {{ BODY }}
  {{ 'except Exception:' | here }}
      {{ CLEANUP | here }}
      raise
examples:
  match:
    - |
      def flush_to_disk(path):
          fd = os.open(path, os.O_RDONLY)
          try:
              os.fsync(fd)
          finally:
              os.close(fd)
  skip:
    - |
      def ping(connection):
          cursor = connection.cursor()
          try:
              cursor.execute("SELECT 1")
          finally:
              cursor.close()
    - |
      def drain(stream):
          try:
              stream.read()
          finally:
              stream.close()
