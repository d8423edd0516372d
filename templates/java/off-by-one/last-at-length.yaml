id: java-last-at-length
language: java
defect: off-by-one
explanation: The last element is at the length less one, so this read is always out of bounds.
narrow: true
shapes: [addition, commit]
mentions: [".length - 1]|() - 1)"]
rule:
  any:
    - pattern: $ITEMS[$ITEMS.length - $ONE]
    - pattern: $ITEMS.get($ITEMS.size() - $ONE)
    - pattern: $ITEMS.charAt($ITEMS.length() - $ONE)
constraints:
  ONE: {regex: ^1$}
bug: "{{ MATCH | remove(ONE) }}"
examples:
  match:
    - |
      class Example {
          int top(int[] stack) {
              return stack[stack.length - 1];
          }
      }
  skip:
    - |
      class Example {
          int top(int[] stack, int[] marks) {
              return stack[marks.length - 1];
          }
      }
