id: rust-range-stops-short
language: rust
defect: off-by-one
explanation: The `+ 1` is gone and the range was not made inclusive, so its last value is left out.
narrow: true
# Here the twin has the `..=`. In range-past-end the bug has it, so the sign gives neither away.
shapes: [edit]
mentions: ["..="]
rule:
  pattern: $START..=$END
  inside: {any: [{kind: for_expression}, {kind: index_expression}, {kind: parenthesized_expression}]}
constraints:
  # One more than a character or the type's greatest value could not have been written.
  END: {regex: '^[\w.]+(\(\))?$', not: {regex: 'MAX|255|0x'}}
where: ["not START.startswith((\"'\", 'b\\''))"]
before: "{{ START }}..{{ END }} + 1"
bug: "{{ START }}..{{ END }}"
examples:
  match:
    - |
      fn factorial(n: u64) -> u64 {
          (1..=n).product()
      }
  skip:
    - |
      fn letters() -> String {
          ('a'..='z').collect()
      }
