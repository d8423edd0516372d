id: java-null-test-reversed
language: java
defect: null-check
explanation: The null test is the wrong way round, so the value is used exactly when it is null.
narrow: true
shapes: [edit]
mentions: ["= null)"]
rule:
  kind: if_statement
  not: {has: {field: alternative, regex: .}}
  all:
    - has: {field: condition, has: {matches: test}}
    - has: {field: consequence, pattern: $BODY}
    - any: [{precedes: {pattern: $NEXT, not: {regex: '^[/}]'}}}, {kind: if_statement}]
utils:
  test:
    pattern: $TEST
    any: [{pattern: $VALUE == null}, {pattern: $VALUE != null}]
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
          void stop() {
              if (worker != null) {
                  worker.cancel();
              }
          }
      }
  skip:
    - |
      class Example {
          void stop() {
              if (worker != null) {
                  stopped = true;
              }
          }
      }
