id: rust-ignored-result
language: rust
defect: swallowed-error
explanation: The result of the write is thrown away, so the function reports success after it has failed.
narrow: true
shapes: [addition, commit]
mentions: ["write|flush|sync|commit|save|rename|create_dir|set_len|read_exact|insert|persist", ")?;"]
rule:
  kind: expression_statement
  regex: ^.*$
  has: {kind: try_expression, has: {kind: call_expression, pattern: $CALL, has: {field: function, pattern: $CALLEE}}}
  not: {inside: {stopBy: end, any: [{kind: closure_expression}, {kind: async_block}]}}
  inside: {stopBy: {kind: function_item}, has: {field: return_type, regex: Result, not: {regex: 'fmt::|^Option'}}}
constraints:
  # Steps whose failure nobody would pass over on purpose, as they might a clean-up.
  CALLEE: {regex: '(^|[.:])(write|flush|sync|commit|save|rename|create_dir|set_len|read_exact|insert|persist)\w*$'}
where: [MATCH is not commented]
bug: let _ = {{ CALL }};
examples:
  match:
    - |
      fn save(file: &mut File, data: &[u8]) -> io::Result<()> {
          file.write_all(data)?;
          Ok(())
      }
  skip:
    - |
      fn clear(path: &Path) -> io::Result<()> {
          fs::remove_file(path)?;
          Ok(())
      }
