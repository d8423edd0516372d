id: rust-swapped-branches
language: rust
defect: inverted-flag
explanation: The negation is gone and the branches stayed where they were, so each runs in the other's case.
narrow: true
shapes: [edit]
mentions: ["} else {"]
rule:
  kind: if_expression
  not: {inside: {kind: else_clause}}
  all:
    - has: {field: condition, pattern: $FLAG, regex: '^[\w.]+(\([\w.&]*\))?$'}
    - has: {field: alternative, has: {kind: block}}
where: [MATCH is not commented and MATCH.count('\n') < 9]
before: "{{ MATCH | swap | put(FLAG, FLAG | negate) }}"
bug: "{{ MATCH | swap | here }}"
examples:
  match:
    - |
      fn fee(express: bool) -> u32 {
          if express { 12 } else { 4 }
      }
  skip:
    - |
      fn fee(weight: u32) -> u32 {
          if weight > 9 { 12 } else { 4 }
      }
