id: java-countdown-skips-first
language: java
defect: off-by-one
explanation: The countdown stops at 1, so the first element is left out.
narrow: true
mentions: [">= 0;", "- 1;"]
rule:
  kind: for_statement
  all:
    - has: {field: init, regex: '\.(length|length\(\)|size\(\)) - 1;?$'}
    - has: {field: condition, all: [{pattern: $TEST}, {pattern: $INDEX >= 0}]}
    - has: {field: body, pattern: $BODY}
where:
  - BODY is matching('(\\[|get\\(|charAt\\()' ~ INDEX ~ '[\\])]')
  # A loop that looks at the element before, or treats the first apart, might stop at 1 on purpose.
  - function is not matching('[\\[(]0[\\])]|\\b' ~ INDEX ~ ' (- 1|[=!]= 0|> 0)')
before:
  TEST: "{{ INDEX }} > -1"
bug:
  TEST: "{{ TEST | nudge }}"
examples:
  match:
    - |
      class Example {
          void undo(Step[] steps) {
              for (int i = steps.length - 1; i >= 0; i--) {
                  steps[i].undo();
              }
          }
      }
  skip:
    - |
      class Example {
          void shift(int[] cells) {
              for (int i = cells.length - 1; i >= 0; i--) {
                  cells[i] = i == 0 ? 0 : cells[i - 1];
              }
          }
      }
