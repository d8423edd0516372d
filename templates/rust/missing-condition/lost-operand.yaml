id: rust-lost-operand
language: rust
defect: missing-condition
explanation: One part of the condition is missing, and the value that was meant for it goes unused.
# Not narrow: the operand is often redundant, so it takes a test to show a bug.
omission: true
mentions: [["&&", "||"]]
rule:
  not: {regex: '&&|\|\||\n|^/'}
  inside: {kind: binary_expression, pattern: $BOTH, has: {field: operator, regex: '^(&&|\|\|)$'}}
where:
  # Nothing shows that the code below minds a zero.
  - unused and MATCH is not matching(' > 0$')
bug:
  BOTH: "{{ BOTH | remove(MATCH) }}"
examples:
  match:
    - |
      fn is_shown(post: &Post, with_drafts: bool) -> bool {
          post.published || with_drafts
      }
  skip:
    - |
      fn is_shown(post: &Post) -> bool {
          post.published || post.pinned
      }
    - |
      fn seek(player: &mut Player, offset: u64) {
          if offset > 0 && player.can_seek {
              player.rewind();
          }
      }
