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
  # A field that nothing reads is not missed.
  - not TARGET.startswith('_') or file | findall('\\b' ~ TARGET.partition('.')[0] | literally ~ '\\b') | length > 2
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
          readonly IMapper _mapper;
          Example(IMapper mapper) {
              _mapper = mapper;
              Start();
          }
      }
    - |
      class Example {
          void Reconnect(string reason) {
              log.Info(reason);
              socket.Open();
          }
      }
