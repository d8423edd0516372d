id: rust-dropped-none-arm
language: rust
defect: null-check
explanation: The tidied code unwraps a value whose absence the old code handled, so None now panics.
narrow: true
shapes: [edit]
mentions: ["Some(", "None => return|None => continue|None => break| else {"]
rule:
  kind: let_declaration
  not: {has: {field: type, regex: .}}
  any:
    - all:
        - has: {field: pattern, regex: '^Some\(\w+\)$', has: {nthChild: 2, pattern: $NAME}}
        - has: {field: value, pattern: $VALUE}
        - has: {field: alternative, regex: '^\{\s*.*;\s*\}$', has: {has: {pattern: $EXIT}}}
    - all:
        - has: {field: pattern, kind: identifier, pattern: $NAME}
        - has:
            kind: match_expression
            all:
              - has: {field: value, pattern: $VALUE}
              - has:
                  field: body
                  not: {has: {nthChild: 3}}
                  all:
                    - has: {has: {field: value, kind: identifier}, regex: '^Some\(\w+\) =>'}
                    - has: {has: {field: value, pattern: $EXIT}, regex: '^None => .*$'}
constraints:
  VALUE: {kind: call_expression, regex: ^.*$}
  EXIT: {regex: ^(return|continue|break)\b}
where: [MATCH is not commented and not MATCH.startswith('let mut')]
before: |
  let {{ NAME }} = match {{ VALUE }} {
      Some(value) => value,
      None => {{ EXIT }},
  };
twin: |
  let Some({{ NAME }}) = {{ VALUE }} else {
      {{ EXIT }};
  };
bug: let {{ NAME }} = {{ VALUE }}.unwrap();
examples:
  match:
    - |
      fn notify(&self, id: u32) {
          let Some(user) = self.users.get(&id) else {
              return;
          };
          user.notify();
      }
  skip:
    - |
      fn notify(&self, id: u32) {
          let Some(user) = self.users.get(&id) else {
              unreachable!();
          };
          user.notify();
      }
