id: rust-too-short
language: rust
defect: missing-guard
explanation: The slice may be empty or too short, and is indexed with no check.
narrow: true
omission: true
mentions: [".is_empty() {|.len()", "return|continue|break"]
rule:
  kind: expression_statement
  has:
    kind: if_expression
    not: {has: {field: alternative, regex: .}}
    all:
      - has:
          field: condition
          any:
            - pattern: $ITEMS.is_empty()
            - pattern: $ITEMS.len() < $LEAST
            - pattern: $INDEX >= $ITEMS.len()
      - has: {field: consequence, pattern: $BODY}
constraints:
  ITEMS: {regex: '^[\w.]+$'}
needed_by: (?<![\w.]){{ ITEMS | literally }}\b
let:
  use: "{{ below[between | length + ITEMS | length:] }}"
where:
  - BODY is leaving and between | length < rest | length and between is not matching('\\b(if|match|while|for)\\b')
  - use.startswith('[' ~ INDEX ~ ']') if INDEX else use is matching('^(\\[(?!\\.\\.\\])|\\.len\\(\\) - |\\.split_at|\\.(first|last|pop)\\(\\)\\.unwrap)')
bug: ""
examples:
  match:
    - |
      fn kind(packet: &[u8]) -> Option<u8> {
          if packet.is_empty() {
              return None;
          }
          Some(packet[0] >> 4)
      }
  skip:
    - |
      fn send(&mut self, packet: &[u8]) {
          if packet.is_empty() {
              return;
          }
          self.queue.extend(packet);
      }
