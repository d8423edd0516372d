id: rust-unprotected-operand
language: rust
defect: missing-condition
explanation: The code reads an element without first testing that it is there, so it panics.
# Not narrow: whether the value is ever missing depends on the callers, so it takes a test to show a bug.
omission: true
mentions: [[".is_empty() && ", ".is_empty() || ", ".len() && ", " > 0 && "], "["]
rule:
  any:
    - pattern: "!$ITEMS.is_empty() && $USE"
    - pattern: $ITEMS.is_empty() || $USE
    - pattern: $INDEX < $ITEMS.len() && $USE
    - pattern: $COUNT > 0 && $USE
where:
  - "'[' ~ COUNT ~ ' - 1]' in USE if COUNT else USE is dereferencing(ITEMS) and ITEMS ~ '[' ~ (INDEX or 0) ~ ']' in USE"
bug: "{{ USE }}"
examples:
  match:
    - |
      fn is_flag(word: &[u8]) -> bool {
          !word.is_empty() && word[0] == b'-'
      }
  skip:
    - |
      fn is_flag(word: &[u8]) -> bool {
          !word.is_empty() && word.starts_with(b"-")
      }
