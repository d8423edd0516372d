id: java-guard-not-negated
language: java
defect: inverted-flag
explanation: Dropping the comparison turned the guard round, so the function leaves in just the cases that it should handle.
narrow: true
shapes: [edit]
mentions: ["is|has|can|ed)", "if (", return|throw|continue]
rule:
  kind: if_statement
  not: {has: {field: alternative, regex: .}}
  all:
    - has: {field: condition, has: {pattern: $TEST}}
    - has: {field: consequence, pattern: $EXIT}
  precedes: {regex: '^\w'}
constraints:
  # A flag is named as a question or a state.
  TEST: {regex: '^!?([\w.]+\.)?_?((?i:is|has|can)[A-Z]\w*(\([\w.]*\))?|\w+ed)$'}
where: [EXIT is leaving]
before:
  TEST: "{{ TEST.lstrip('!') }} == {{ 'false' if TEST[0] == '!' else 'true' }}"
bug:
  TEST: "{{ TEST | negate }}"
examples:
  match:
    - |
      class Example {
          void send(Message message) {
              if (!isOpen()) {
                  return;
              }
              queue.add(message);
          }
      }
  skip:
    - |
      class Example {
          void send(Message message) {
              if (!isOpen()) {
                  open();
              }
              queue.add(message);
          }
      }
