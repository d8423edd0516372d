id: rust-guard-not-negated
language: rust
defect: inverted-flag
explanation: Dropping the comparison turned the guard round, so the function leaves in just the cases that it should handle.
narrow: true
shapes: [edit]
mentions: ["is_|has_|can_|contains|ed {", "if ", return|continue]
rule:
  kind: if_expression
  not: {has: {field: alternative, regex: .}}
  all:
    # A flag is named as a question or a state.
    - has: {field: condition, pattern: $TEST, regex: '^!?([\w.]+\.)?(((is|has|can)_\w+|contains\w*)(\([\w.&]*\))?|\w+ed)$'}
    - has: {field: consequence, pattern: $EXIT}
  inside: {precedes: {regex: '^\w'}}
where: [EXIT is leaving]
before:
  TEST: "{{ TEST.lstrip('!') }} == {{ 'false' if TEST[0] == '!' else 'true' }}"
bug:
  TEST: "{{ TEST | negate }}"
examples:
  match:
    - |
      fn send(&mut self, message: Message) {
          if !self.is_open() {
              return;
          }
          self.queue.push(message);
      }
  skip:
    - |
      fn send(&mut self, message: Message) {
          if !self.is_open() {
              self.open();
          }
          self.queue.push(message);
      }
