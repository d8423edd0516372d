id: java-loop-past-end
language: java
defect: off-by-one
explanation: The loop takes one turn too many, and reads past the last element.
narrow: true
mentions: [".length;|.size();|.length();", "for ("]
rule:
  kind: for_statement
  all:
    - has: {field: condition, all: [{pattern: $TEST}, {pattern: $INDEX < $SIZE}]}
    - has: {field: update, regex: '^(\w+\+\+|\+\+\w+)$'}
    - has: {field: body, pattern: $BODY}
constraints:
  SIZE: {regex: '^[\w.]+\.(length|length\(\)|size\(\))$'}
let:
  items: "{{ SIZE.rpartition('.')[0] }}"
where:
  - BODY is dereferencing(items) and BODY is not assigning(INDEX) and 'OutOfBoundsException ' not in function
  - items ~ '[' ~ INDEX ~ ']' in BODY or BODY is matching(items | literally ~ '\\.(get|charAt)\\(' ~ INDEX ~ '\\)')
before:
  TEST: "{{ TEST | nudge }} - 1"
bug:
  TEST: "{{ TEST | nudge }}"
examples:
  match:
    - |
      class Example {
          int sum(int[] prices) {
              int total = 0;
              for (int i = 0; i < prices.length; i++) {
                  total += prices[i];
              }
              return total;
          }
      }
  skip:
    - |
      class Example {
          void pad(int[] prices) {
              for (int i = 0; i < prices.length; i++) {
                  write(0);
              }
          }
      }
