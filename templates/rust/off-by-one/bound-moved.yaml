id: rust-bound-moved
language: rust
defect: off-by-one
explanation: Taking the negation out of the check moved its bound by one, so the value at the edge is judged wrongly.
narrow: true
shapes: [edit]
mentions: [" < | <= | > | >= ", "return Err(|return None"]
rule:
  kind: if_expression
  not: {has: {field: alternative, regex: .}}
  all:
    - has: {field: condition, pattern: $TEST, regex: '^[\w.]+(\(\))? [<>]=? [\w.]+(\(\))?$'}
    - has: {field: consequence, regex: '^\{\s*return (Err\(|None)'}
where:
  # At the edge of a span of time or a huge size, one more or less does no harm.
  - TEST is not matching('(?i)time|delay|elapsed|deadline|version|limit|max') and function is not matching('\\bf(32|64)\\b')
before:
  TEST: "!({{ TEST | negate }})"
bug:
  TEST: "{{ TEST | nudge }}"
examples:
  match:
    - |
      fn header(data: &[u8]) -> Result<&[u8]> {
          if data.len() < 4 {
              return Err(Error::Short);
          }
          Ok(&data[..4])
      }
  skip:
    - |
      fn clamp(level: u8) -> u8 {
          if level > 9 {
              return 9;
          }
          level
      }
