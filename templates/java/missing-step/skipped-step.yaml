id: java-skipped-step
language: java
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
      - kind: method_invocation
      - {kind: assignment_expression, has: {field: left, pattern: $TARGET, regex: '\.'}}
  not:
    any:
      - regex: '(?i)\n|\b(log|trace|debug|assert|check|valid|require|ensure|verify|throwif|console|system\.)'
      # A framework's own method is often empty, and its dialogs close themselves.
      - regex: '^super\.|\.(dismiss|cancel)\('
      # A `catch` of a checked exception needs something that throws it.
      - inside: {stopBy: end, kind: try_statement}
where:
  - unused
  # A final field must be set.
  - not TARGET or file is not matching('\\bfinal [^;=()]* ' ~ TARGET.split('.')[-1] | literally ~ '[;,]')
bug: ""
examples:
  match:
    - |
      class Example {
          void save(Draft draft, Runnable onSaved) {
              store.put(draft);
              onSaved.run();
          }
      }
  skip:
    - |
      class Example {
          void onCreate(Bundle saved) {
              super.onCreate(saved);
              view.show();
          }
      }
    - |
      class Example {
          void reconnect(String reason) {
              log.info(reason);
              socket.open();
          }
      }
