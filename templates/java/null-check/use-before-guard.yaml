id: java-use-before-guard
language: java
defect: null-check
explanation: The value is used one statement above its null check, so a null throws where it should have been handled.
narrow: true
shapes: [addition, commit]
mentions: [" == null)", return|continue]
rule:
  kind: if_statement
  not: {has: {field: alternative, regex: .}}
  all:
    - has: {field: condition, has: {pattern: $VALUE == null}}
    - has: {field: consequence, pattern: $EXIT, regex: '^\{?\s*(return|continue)\b'}
  precedes:
    pattern: $NEXT
    kind: local_variable_declaration
    has: {stopBy: end, kind: variable_declarator, has: {field: name, pattern: $LOCAL}}
where:
  - NEXT is dereferencing(VALUE) and VALUE ~ '.' not in above and MATCH is not naming(LOCAL)
  - MATCH is not commented and NEXT is not commented
bug:
  MATCH: "{{ NEXT | here }}"
  NEXT: "{{ MATCH }}"
examples:
  match:
    - |
      class Example {
          int width(String text) {
              if (text == null) {
                  return 0;
              }
              int size = text.length();
              return size * 8;
          }
      }
  skip:
    - |
      class Example {
          int width(String text) {
              if (text == null) {
                  return 0;
              }
              int size = measure(text);
              return size * 8;
          }
      }
