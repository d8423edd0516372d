id: rust-guard-second
language: rust
defect: null-check
explanation: The value is read before the test that it is there, so the test comes too late to prevent the panic.
narrow: true
mentions: [".is_some() && |.is_none() |.is_empty() |.len() && ", "[|.unwrap("]
rule:
  any:
    - pattern: $VALUE.is_some() && $USE
    - pattern: $VALUE.is_none() || $USE
    - pattern: "!$ITEMS.is_empty() && $USE"
    - pattern: $ITEMS.is_empty() || $USE
    - pattern: $INDEX < $ITEMS.len() && $USE
  regex: ^.*$
where:
  - USE is dereferencing(VALUE or ITEMS) and USE is not naming('let')
  - USE is matching(VALUE | literally ~ '(\\.as_\\w+\\(\\))?\\.unwrap\\(') if VALUE else ITEMS ~ '[' ~ (INDEX or 0) ~ ']' in USE
# The edit adds the second test.
before: "{{ MATCH | remove(USE) }}"
bug: "{{ MATCH | swap }}"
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
