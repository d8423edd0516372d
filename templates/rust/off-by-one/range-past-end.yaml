id: rust-range-past-end
language: rust
defect: off-by-one
explanation: The range takes in the length itself, so the last turn indexes out of bounds.
narrow: true
mentions: [".len() {", "for "]
rule:
  kind: for_expression
  all:
    - has: {field: pattern, kind: identifier, pattern: $INDEX}
    - has: {field: value, all: [{pattern: $RANGE}, {pattern: $START..$ITEMS.len()}]}
    - has: {field: body, pattern: $BODY}
where: ["BODY is dereferencing(ITEMS) and ITEMS ~ '[' ~ INDEX ~ ']' in BODY"]
before:
  RANGE: "{{ START }}..={{ ITEMS }}.len() - 1"
bug:
  RANGE: "{{ START }}..={{ ITEMS }}.len()"
examples:
  match:
    - |
      fn double(cells: &mut [u32]) {
          for i in 0..cells.len() {
              cells[i] *= 2;
          }
      }
  skip:
    - |
      fn pad(cells: &[u32], out: &mut String) {
          for i in 0..cells.len() {
              out.push(' ');
          }
      }
