id: csharp-skipped-step
language: csharp
defect: missing-step
explanation: A step is missing, and the value that it would apply goes unused.
narrow: true
omission: true
rule:
  kind: expression_statement
  # Nobody forgets a function's only effect.
  any: [{follows: &step {kind: expression_statement, stopBy: end}}, {precedes: *step}]
  has:
    any:
      - kind: invocation_expression
      - kind: await_expression
      - {kind: assignment_expression, has: {field: left, pattern: $TARGET, regex: '\.|^[_A-Z]'}}
  not:
    any:
      - regex: '(?i)\n|\b(log|trace|debug|assert|check|valid|require|ensure|verify|throwif|console|system\.)|\b(out|ref) '
where:
  - unused
  # A struct's constructor must set every field.
  - not TARGET or file is not naming('struct')
bug: ""
examples:
  match:
    - |
      class Example {
          void Save(Draft draft, Action onSaved) {
              store.Put(draft);
              onSaved.Invoke();
          }
      }
  skip:
    - |
      class Example {
          void Reconnect(string reason) {
              log.Info(reason);
              socket.Open();
          }
      }
