id: csharp-countdown-skips-first
language: csharp
defect: off-by-one
explanation: The countdown stops at 1, so the first element is left out.
narrow: true
mentions: [">= 0;", "- 1;"]
rule:
  kind: for_statement
  all:
    - has: {field: initializer, regex: '\.(Length|Count) - 1;?$'}
    - has: {field: condition, all: [{pattern: $TEST}, {pattern: {context: 'x = $INDEX >= 0;', selector: binary_expression}}]}
    - has: {field: body, pattern: $BODY}
where:
  - BODY is matching('\\[' ~ INDEX ~ '\\]')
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
          void Undo(Step[] steps) {
              for (int i = steps.Length - 1; i >= 0; i--) {
                  steps[i].Undo();
              }
          }
      }
  skip:
    - |
      class Example {
          void Shift(int[] cells) {
              for (int i = cells.Length - 1; i >= 0; i--) {
                  cells[i] = i == 0 ? 0 : cells[i - 1];
              }
          }
      }
