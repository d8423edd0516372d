id: rust-ok-for-error
language: rust
defect: swallowed-error
explanation: The branch that handles the failure returns Ok, so the caller never learns of it.
narrow: true
shapes: [addition, commit]
mentions: ["Err(e", "return Err(", "Result<()|Result {"]
rule:
  kind: return_expression
  regex: ^return Err\(.*$
  inside:
    stopBy: {any: [{kind: if_expression}, {kind: match_arm}]}
    all:
      - pattern: $HANDLER
      - regex: '^(if let )?Err\(\w+\) ='
      - has: {stopBy: end, kind: tuple_struct_pattern, has: {nthChild: 2, pattern: $ERROR}}
      - inside: {stopBy: {kind: function_item}, has: {field: return_type, regex: '^(io::)?Result(<\(\)[,>]|$)'}}
  not: {inside: {stopBy: end, any: [{kind: closure_expression}, {kind: async_block}]}}
where: [HANDLER is not commented and HANDLER | findall('\\b' ~ ERROR ~ '\\b') | length == 2 and MATCH is naming(ERROR)]
bug:
  ERROR: _
  MATCH: "{{ 'return Ok(())' | here }}"
examples:
  match:
    - |
      fn save(&mut self) -> Result<()> {
          if let Err(e) = self.write() {
              self.roll_back();
              return Err(e);
          }
          Ok(())
      }
  skip:
    - |
      fn save(&mut self) -> Result<u64> {
          if let Err(e) = self.write() {
              return Err(e);
          }
          Ok(self.size)
      }
