id: rust-not-passed-on
language: rust
defect: missing-argument
explanation: A value is taken in and never passed on, so it has no effect.
narrow: true
omission: true
mentions: ["..Default::default()|::new()|::builder()"]
# Rust has no optional arguments. A builder's setter and a field with a default stand in for them.
rule:
  any:
    - any: [{kind: field_initializer}, {kind: shorthand_field_initializer}]
      inside: {pattern: $LIST, has: {kind: base_field_initializer, regex: 'default\(\)$'}}
    - kind: identifier
      inside:
        kind: arguments
        not: {has: {nthChild: 2}}
        inside:
          all: [{pattern: $CALL}, {pattern: $BUILDER.$SETTER($_)}]
          regex: '^[\w:]*((Builder|Options|Config)::new|::builder)\(\)'
          inside: {kind: field_expression}
where:
  - unused and (LIST or SETTER.endswith(MATCH))
bug:
  LIST: "{{ LIST | remove(MATCH) }}"
  CALL: "{{ BUILDER }}"
examples:
  match:
    - |
      fn open(path: &Path, append: bool) -> io::Result<File> {
          OpenOptions::new().write(true).append(append).open(path)
      }
    - |
      fn options(timeout: Duration) -> Options {
          Options { timeout, ..Default::default() }
      }
  skip:
    - |
      fn options(timeout: Duration) -> Options {
          Options { timeout, retries: 3 }
      }
