id: java-error-not-thrown
language: java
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
      has: {field: condition, not: {regex: '\binstanceof\b|[^=!<>]=[^=]'}}
  # A `catch` of a checked exception needs something that throws it.
  not: {inside: {stopBy: end, kind: try_statement}}
bug: "{{ ERROR }};"
examples:
  match:
    - |
      class Example {
          void pay(int amount) {
              if (amount > balance) {
                  throw new IllegalStateException("not enough money");
              }
              balance -= amount;
          }
      }
  skip:
    - |
      class Example {
          int next() {
              if (ready) {
                  return 1;
              }
              throw new IllegalStateException("not ready");
          }
      }
