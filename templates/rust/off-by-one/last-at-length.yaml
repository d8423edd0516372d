id: rust-last-at-length
language: rust
defect: off-by-one
explanation: The last element is at the length less one, so this read always panics.
narrow: true
shapes: [addition, commit]
mentions: [".len() - 1]"]
rule:
  pattern: $ITEMS[$ITEMS.len() - $ONE]
constraints:
  ONE: {regex: ^1$}
bug: "{{ MATCH | remove(ONE) }}"
examples:
  match:
    - |
      fn top(stack: &[u32]) -> u32 {
          stack[stack.len() - 1]
      }
  skip:
    - |
      fn rest(stack: &[u32]) -> &[u32] {
          &stack[..stack.len() - 1]
      }
