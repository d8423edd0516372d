id: rust-index-guard
language: rust
defect: off-by-one
explanation: The check lets through an index that equals the length, and the read after it panics.
narrow: true
mentions: [".len()", " < | >= ", "["]
rule:
  any: [{pattern: $INDEX < $ITEMS.len()}, {pattern: $INDEX >= $ITEMS.len()}]
  inside:
    stopBy: {not: {kind: binary_expression}}
    any: [{kind: if_expression}, {kind: while_expression}]
    pattern: $CHOICE
    has: {kind: block, pattern: $BODY}
let:
  # What the check protects: its own branch if it tests for room, and what follows an exit if for none.
  guarded: "{{ CHOICE | after(MATCH) if ' < ' in MATCH else below if BODY is leaving else '' }}"
where:
  - ITEMS ~ '[' ~ INDEX ~ ']' in guarded.split('\n')[:3 if ' < ' in MATCH else 5] | join
  - function.count(ITEMS ~ '.len()') == 1
before: "{{ MATCH | nudge }} - 1"
bug: "{{ MATCH | nudge }}"
examples:
  match:
    - |
      fn peek(cells: &[u8], at: usize) -> u8 {
          if at >= cells.len() {
              return 0;
          }
          cells[at]
      }
  skip:
    - |
      fn is_full(cells: &[u8], used: usize) -> bool {
          if used >= cells.len() {
              return true;
          }
          false
      }
