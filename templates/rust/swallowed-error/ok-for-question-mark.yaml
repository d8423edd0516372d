id: rust-ok-for-question-mark
language: rust
defect: swallowed-error
explanation: The tidied code drops the error that the old code returned, so the function goes on after a failure.
narrow: true
shapes: [edit]
mentions: [")?;", Result]
rule:
  kind: expression_statement
  regex: ^.*$
  has: {kind: try_expression, has: {kind: call_expression, pattern: $CALL, not: {regex: '[{|]|map_err|ok_or'}}}
  not: {inside: {stopBy: end, any: [{kind: closure_expression}, {kind: async_block}]}}
  inside: {stopBy: {kind: function_item}, has: {field: return_type, regex: Result, not: {regex: 'fmt::|^Option'}}}
where: [MATCH is not commented]
before: |
  if let Err(error) = {{ CALL }} {
      return Err(error.into());
  }
bug: "{{ CALL }}.ok();"
examples:
  match:
    - |
      fn publish(&self, post: &Post) -> Result<()> {
          self.validate(post)?;
          self.store(post)
      }
  skip:
    - |
      fn second(words: &mut Split) -> Option<&str> {
          words.next()?;
          words.next()
      }
