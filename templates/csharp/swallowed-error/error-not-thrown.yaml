id: csharp-error-not-thrown
language: csharp
defect: swallowed-error
explanation: The exception is made and never thrown, so the code goes on as if nothing were wrong.
narrow: true
shapes: [addition, commit]
mentions: ["throw new ", "if ("]
rule:
  kind: throw_statement
  regex: ^.*$
  has: {kind: object_creation_expression, pattern: $ERROR}
  inside:
    kind: block
    inside:
      kind: if_statement
      not: {has: {field: alternative, regex: .}}
      inside: {kind: block}
      precedes: {regex: '^\w'}
      # A variable that the condition declares is set only because the branch leaves.
      has: {field: condition, not: {regex: '\b(is|out)\b|[^=!<>]=[^=]'}}
bug: "{{ ERROR }};"
examples:
  match:
    - |
      class Example {
          void Pay(int amount) {
              if (amount > balance) {
                  throw new InvalidOperationException("not enough money");
              }
              balance -= amount;
          }
      }
  skip:
    - |
      class Example {
          int Next() {
              if (ready) {
                  return 1;
              }
              throw new InvalidOperationException("not ready");
          }
      }
