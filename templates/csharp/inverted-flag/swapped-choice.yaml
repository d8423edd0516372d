id: csharp-swapped-choice
language: csharp
defect: inverted-flag
explanation: The two results changed places when the `if` became an expression.
narrow: true
shapes: [edit]
mentions: [" ? ", "return "]
rule:
  kind: return_statement
  regex: ^.*$
  inside: {kind: block}
  has:
    kind: conditional_expression
    pattern: $CHOICE
    all:
      - has: {field: condition, pattern: $FLAG, regex: '^([\w.]+\.)?\w+(\([\w.]*\))?$'}
      - has: {field: consequence, pattern: $YES, not: {regex: '[?]'}}
      - has: {field: alternative, pattern: $NO, not: {regex: '[?]'}}
before: |
  if ({{ FLAG }}){{ brace }}
      return {{ YES }};
  }
  return {{ NO }};
bug:
  CHOICE: "{{ CHOICE | swap }}"
examples:
  match:
    - |
      class Example {
          int Fee(bool express) {
              return express ? 12 : 4;
          }
      }
  skip:
    - |
      class Example {
          int Fee(int weight) {
              return weight > 9 ? 12 : 4;
          }
      }
