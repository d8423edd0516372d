id: java-bound-moved
language: java
defect: off-by-one
explanation: Taking the negation out of the check moved its bound by one, so the value at the edge is judged wrongly.
narrow: true
shapes: [edit]
mentions: [" < | <= | > | >= ", "throw "]
rule:
  kind: if_statement
  not: {has: {field: alternative, regex: .}}
  all:
    - has: {field: condition, has: {pattern: $TEST}}
    - has: {field: consequence, regex: '^\{?\s*throw '}
constraints:
  TEST: {regex: '^[\w.]+(\(\))? [<>]=? (\d+|[\w.]+(\(\))?)$'}
where:
  # At the edge of a span of time or a huge size, one more or less does no harm.
  - MATCH is not matching('(?i)time|delay|second|millis|deadline|version|max_?value') and function is not matching('\\b(double|float)\\b')
before:
  TEST: "!({{ TEST | negate }})"
bug:
  TEST: "{{ TEST | nudge }}"
examples:
  match:
    - |
      class Example {
          void resize(int count) {
              if (count < 1) {
                  throw new IllegalArgumentException("count");
              }
              slots = new int[count];
          }
      }
  skip:
    - |
      class Example {
          void resize(int count) {
              if (count < 1) {
                  count = 1;
              }
              slots = new int[count];
          }
      }
