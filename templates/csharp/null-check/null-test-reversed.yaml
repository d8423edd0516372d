id: csharp-null-test-reversed
language: csharp
defect: null-check
explanation: The null test is the wrong way round, so the value is used exactly when it is null.
narrow: true
shapes: [edit]
mentions: ["= null)"]
rule:
  kind: if_statement
  not: {has: {field: alternative, regex: .}}
  all:
    - has: {field: condition, matches: test}
    - has: {field: consequence, pattern: $BODY}
    - any: [{precedes: {pattern: $NEXT, not: {regex: '^[/}]'}}}, {kind: if_statement}]
utils:
  test:
    pattern: $TEST
    any:
      - pattern: {context: 'x = $VALUE == null;', selector: binary_expression}
      - pattern: {context: 'x = $VALUE != null;', selector: binary_expression}
constraints:
  VALUE: {regex: '^[\w.]+$'}
where:
  - BODY is dereferencing(VALUE) if '!=' in TEST else BODY is leaving and NEXT is dereferencing(VALUE)
before:
  TEST: "{{ TEST | swap }}"
bug:
  TEST: "{{ TEST | negate }}"
examples:
  match:
    - |
      class Example {
          void Stop() {
              if (worker != null) {
                  worker.Cancel();
              }
          }
      }
  skip:
    - |
      class Example {
          void Stop() {
              if (worker != null) {
                  stopped = true;
              }
          }
      }
