id: csharp-loop-past-end
language: csharp
defect: off-by-one
explanation: The loop takes one turn too many, and reads past the last element.
narrow: true
mentions: [".Length;|.Count;", "for ("]
rule:
  kind: for_statement
  all:
    - has: {field: condition, all: [{pattern: $TEST}, {pattern: {context: 'x = $INDEX < $SIZE;', selector: binary_expression}}]}
    - has: {field: update, regex: '^(\w+\+\+|\+\+\w+)$'}
    - has: {field: body, pattern: $BODY}
constraints:
  SIZE: {regex: '^[\w.]+\.(Length|Count)$'}
let:
  items: "{{ SIZE.rpartition('.')[0] }}"
where:
  - BODY is dereferencing(items) and BODY is not assigning(INDEX) and 'OutOfRangeException ' not in function
  - items ~ '[' ~ INDEX ~ ']' in BODY
before:
  TEST: "{{ TEST | nudge }} - 1"
bug:
  TEST: "{{ TEST | nudge }}"
examples:
  match:
    - |
      class Example {
          int Sum(int[] prices) {
              int total = 0;
              for (int i = 0; i < prices.Length; i++) {
                  total += prices[i];
              }
              return total;
          }
      }
  skip:
    - |
      class Example {
          void Pad(int[] prices) {
              for (int i = 0; i < prices.Length; i++) {
                  Write(0);
              }
          }
      }
