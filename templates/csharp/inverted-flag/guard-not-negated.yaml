id: csharp-guard-not-negated
language: csharp
defect: inverted-flag
explanation: Dropping the comparison turned the guard round, so the function leaves in just the cases that it should handle.
narrow: true
shapes: [edit]
mentions: ["Is|Has|Can|is|ed)", "if (", return|throw|continue]
rule:
  kind: if_statement
  not: {has: {field: alternative, regex: .}}
  all:
    - has: {field: condition, pattern: $TEST}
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
          void Send(Message message) {
              if (!IsOpen) {
                  return;
              }
              queue.Add(message);
          }
      }
  skip:
    - |
      class Example {
          void Send(Message message) {
              if (!IsOpen) {
                  Open();
              }
              queue.Add(message);
          }
      }
