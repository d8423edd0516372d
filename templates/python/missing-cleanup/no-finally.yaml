id: python-no-finally
language: python
defect: missing-cleanup
explanation: The cleanup runs only if the work succeeds, so a failure leaves the file, connection or lock behind.
narrow: true
quiet: true
shapes: [commit]
mentions: ["finally:"]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $BODY, regex: '\(|yield'}
    - has: {kind: finally_clause, has: {kind: block, pattern: $CLEANUP, regex: '(close|remove|unlink|rmtree|release|unlock|terminate|kill|stop|reset|cleanup|end)\w*\('}}
    - not: {has: {any: [{kind: except_clause}, {kind: comment}]}}
where:
  - BODY is not matching('\\b(return|continue|break)\\b') and BODY.count('\n') < 20 and '#' not in CLEANUP
bug: |
  {{ BODY }}
  {{ CLEANUP | here }}
examples:
  match:
    - |
      def convert(data):
          path = write_temporary(data)
          try:
              result = run_converter(path)
          finally:
              os.remove(path)
          return result
  skip:
    - |
      def convert(path):
          try:
              run_converter(path)
          finally:
              log.info("done")
