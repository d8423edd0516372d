id: csharp-last-at-length
language: csharp
defect: off-by-one
explanation: The last element is at the length less one, so this read is always out of bounds.
narrow: true
shapes: [addition, commit]
mentions: [".Length - 1]|.Count - 1]"]
rule:
  any:
    - pattern: $ITEMS[$ITEMS.Length - $ONE]
    - pattern: $ITEMS[$ITEMS.Count - $ONE]
  # A dictionary may well take a new key that equals its count.
  not: {inside: {kind: assignment_expression, field: left}}
constraints:
  ONE: {regex: ^1$}
bug: "{{ MATCH | remove(ONE) }}"
examples:
  match:
    - |
      class Example {
          int Top(int[] stack) {
              return stack[stack.Length - 1];
          }
      }
  skip:
    - |
      class Example {
          int Top(int[] stack, int[] marks) {
              return stack[marks.Length - 1];
          }
      }
