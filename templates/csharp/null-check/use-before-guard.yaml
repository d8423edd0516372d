id: csharp-use-before-guard
language: csharp
defect: null-check
explanation: The value is used one statement above its null check, so a null throws where it should have been handled.
narrow: true
shapes: [addition, commit]
mentions: [" == null)| is null)", return|continue]
rule:
  kind: if_statement
  not: {has: {field: alternative, regex: .}}
  all:
    - has:
        field: condition
        any:
          - pattern: {context: 'x = $VALUE == null;', selector: binary_expression}
          - pattern: {context: 'x = $VALUE is null;', selector: is_pattern_expression}
    - has: {field: consequence, pattern: $EXIT, regex: '^\{?\s*(return|continue)\b'}
  precedes:
    pattern: $NEXT
    kind: local_declaration_statement
    has: {stopBy: end, kind: variable_declarator, has: {field: name, pattern: $LOCAL}}
where:
  - NEXT is dereferencing(VALUE) and VALUE ~ '.' not in above and MATCH is not naming(LOCAL)
  - MATCH is not commented and NEXT is not commented
  # Nullable values and extension methods take a null receiver.
  - NEXT is not matching('\\.(IsNull|HasValue|GetValueOr|Equals|ToString|GetHashCode)')
bug:
  MATCH: "{{ NEXT | here }}"
  NEXT: "{{ MATCH }}"
examples:
  match:
    - |
      class Example {
          int Width(string text) {
              if (text == null) {
                  return 0;
              }
              int size = text.Length;
              return size * 8;
          }
      }
  skip:
    - |
      class Example {
          int Width(string text) {
              if (text == null) {
                  return 0;
              }
              int size = measure(text);
              return size * 8;
          }
      }
