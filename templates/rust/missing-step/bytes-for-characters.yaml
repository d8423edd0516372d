id: rust-bytes-for-characters
language: rust
defect: missing-step
explanation: Bytes are counted in place of characters, so a text with accents or other scripts seems longer than it is.
narrow: true
quiet: true
shapes: [commit]
mentions: [".chars().count()"]
rule: {pattern: $TEXT.chars().count()}
where:
  # A rope has no `len`, and a constant's characters are known.
  - >-
    function is matching('\\b' ~ TEXT | literally ~ ': &?(str|String)\\b')
  # A pattern may let only ASCII pass.
  - function is not matching('is_match|is_ascii')
bug: "{{ TEXT }}.len()"
examples:
  match:
    - |
      fn fits(name: &str) -> bool {
          name.chars().count() <= MAX_CHARACTERS
      }
  skip:
    - |
      fn size(text: RopeSlice) -> usize {
          text.chars().count()
      }
