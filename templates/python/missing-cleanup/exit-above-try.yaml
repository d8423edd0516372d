id: python-exit-above-try
language: python
defect: missing-cleanup
explanation: The `try` starts below an early exit, so that path never reaches the clean-up in `finally`.
narrow: true
mentions: ["finally:", "close|release|unlink|remove|rmtree|quit"]
rule:
  kind: try_statement
  all:
    - has:
        field: body
        pattern: $BODY
        has:
          kind: if_statement
          pattern: $GUARD
          not: {has: {field: alternative, regex: .}}
          has:
            field: consequence
            has: {nthChild: {position: 1, reverse: true}, any: [{kind: return_statement}, {kind: raise_statement}]}
    - has: {kind: finally_clause, has: {kind: block, pattern: $CLEANUP, regex: '^[\w.]*(close|release|unlink|remove|rmtree|quit)\w*\(.*\)$'}}
    - not: {has: {any: [{kind: except_clause}, {kind: comment}]}}
let:
  rest: "{{ BODY | after(GUARD) }}"
  # What is cleaned up: the argument, or else the receiver.
  resource: "{{ (CLEANUP | findall('\\\\(([\\\\w.]+)[,)]') or CLEANUP | findall('^([\\\\w.]+)\\\\.') or [CLEANUP]) | first | literally }}"
where:
  # The function takes the resource itself, so it is plainly the one to give it back.
  - above is matching('(?m)^\\s*(\\w+, )?' ~ resource ~ '(, \\w+)? = .*\\(|' ~ resource ~ '\\.acquire\\(|_acquireLock\\(')
  - >-
    rest and BODY.count('\n') < 25 and BODY is not matching(': (return|raise)\\b|\\b(acquire|def|yield|continue|break)\\b')
  # These hold nothing that outlives the call.
  - above is not matching('StringIO|BytesIO|\\.cursor\\(')
  - function is not naming('result') or BODY is not matching('return .*[(\\[]')
before: |
  {{ BODY | sub('(?m)^([ \t]*)return (.*[(\\[].*[)\\]])$', '\\1result = \\2\n\\1return result') | sub('(?m)^([ \t]*)(?=(return|raise)\\b)', '\\1' ~ CLEANUP ~ '\n\\1') }}
  {% if BODY is not leaving %}
  {{ CLEANUP }}
  {% endif %}
bug: |
  {{ BODY | upto(GUARD) }}{{ GUARD | here }}
  try:
      {{ rest }}
  finally:
      {{ CLEANUP }}
examples:
  match:
    - |
      def read_header(path):
          fd = os.open(path, os.O_RDONLY)
          try:
              if os.read(fd, 4) != MAGIC:
                  return None
              header = os.read(fd, 60)
          finally:
              os.close(fd)
          return header
  skip:
    - |
      def run_once(client, job):
          lock = client.lock(job.name)
          try:
              if not lock.acquire(timeout=5):
                  return
              job.run()
          finally:
              lock.release()
    - |
      def read_header(stream):
          try:
              if stream.read(4) != MAGIC:
                  return None
              header = stream.read(60)
          finally:
              stream.close()
          return header
