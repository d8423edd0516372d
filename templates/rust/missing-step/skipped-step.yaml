id: rust-skipped-step
language: rust
defect: missing-step
explanation: A step is missing, and the value that it would apply goes unused.
narrow: true
omission: true
mentions: [self.]
rule:
  kind: expression_statement
  # A step on a local may be all that gives the local its type.
  regex: ^self\..*;$
  # Nobody forgets a function's only effect.
  any: [{follows: &step {kind: expression_statement, stopBy: end}}, {precedes: *step}]
  not: {regex: '(?i)\b(log|trace|debug|assert|check|valid)'}
where:
  - unused and above is not matching('let (mut )?' ~ unused[0] ~ '\\b')
bug: ""
examples:
  match:
    - |
      fn resize(&mut self, width: u32, height: u32) {
          self.width = width;
          self.height = height;
      }
  skip:
    - |
      fn clear(&mut self) {
          self.width = 0;
          self.height = 0;
      }
