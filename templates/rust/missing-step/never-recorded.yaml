id: rust-never-recorded
language: rust
defect: missing-step
explanation: The counter or flag is read, and nothing ever changes it.
narrow: true
omission: true
mentions: ["let mut ", "+= |= true;"]
rule:
  kind: expression_statement
  regex: '^\w+ (\+= .*|= true);$'
  inside: {kind: block, has: {nthChild: 2}}
  has: {has: {field: left, pattern: $STORE}}
let:
  others: "{{ above.partition('let mut ' ~ STORE)[2] }}{{ below }}"
where:
  - above is matching('let mut ' ~ STORE ~ '(:.+)? = (0\\w*|false);')
  - others is naming(STORE) and others is not matching('\\b' ~ STORE ~ '( [-+|*]?= |\\.)|&mut ' ~ STORE)
bug: ""
examples:
  match:
    - |
      fn total(files: &[File]) -> u64 {
          let mut bytes = 0;
          for file in files {
              file.check();
              bytes += file.size;
          }
          bytes
      }
  skip:
    - |
      fn total(file: &File) -> u64 {
          let mut bytes = 0;
          bytes += file.header;
          bytes += file.size;
          bytes
      }
