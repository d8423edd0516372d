id: rust-refusal
language: rust
defect: missing-guard
explanation: A case that must be refused is let through, although the change's other code or its tests expect the refusal.
narrow: true
omission: true
mentions: ["return Err(", "if "]
rule:
  kind: expression_statement
  precedes: {regex: '^\w'}
  has:
    kind: if_expression
    not: {has: {field: alternative, regex: .}}
    all:
      - has: {field: condition, pattern: $TEST, not: {regex: '\blet\b'}}
      - has: {field: consequence, regex: '^\{\s*return Err\('}
where:
  - >-
    (unused and TEST is naming(unused[0])) or (TEST | length > 14 and 'if ' ~ TEST ~ ' {' in elsewhere)
    or MATCH | findall('"([A-Za-z][\\w ]{14,})') | select('in', tests) | list
bug: ""
examples:
  match:
    - |
      fn remove(project: Project, force: bool) -> Result<()> {
          if project.has_checks() && !force {
              return Err(Error::InUse);
          }
          project.delete()
      }
  skip:
    - |
      fn remove(project: Project) -> Result<()> {
          if project.has_checks() {
              return Err(Error::InUse);
          }
          project.delete()
      }
