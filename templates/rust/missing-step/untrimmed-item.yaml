id: rust-untrimmed-item
language: rust
defect: missing-step
explanation: The items of a list keep the spaces around them, so `a, b` gives an item that starts with a space.
narrow: true
quiet: true
omission: true
mentions: ["split(',')|split(';')|split(\",\")", "trim"]
rule:
  any:
    - pattern: $KEPT.map($TRIM)
    - {pattern: $KEPT.trim(), inside: {kind: field_expression}}
let:
  split: '\.split\(["''][,;]["'']\)'
where:
  - >-
    KEPT is matching(split ~ '$') and TRIM is matching('^(str::trim|\\|(\\w+)\\| \\2\\.trim\\(\\))$') if TRIM
    else above is matching(split ~ '\\s*\\.(filter_)?map\\(\\|' ~ KEPT | literally ~ '\\| $')
  # It is trimmed again, or has no spaces left.
  - below is not matching('^[^;]*(trim|whitespace)') and (above ~ KEPT) is not matching('replace\\(. .,')
bug: "{{ KEPT }}"
examples:
  match:
    - |
      fn recipients(typed: &str) -> Vec<&str> {
          typed.split(',').map(str::trim).collect()
      }
    - |
      fn hosts(typed: &str) -> Vec<String> {
          typed.split(',').map(|host| host.trim().to_string()).collect()
      }
  skip:
    - |
      fn names(typed: &str) -> Vec<&str> {
          typed.split(',').map(str::trim).flat_map(str::split_whitespace).collect()
      }
