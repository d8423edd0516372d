id: rust-unpadded-number
language: rust
defect: missing-argument
explanation: A number of one digit gets no leading zero, so 1:05 reads 1:5 or a byte takes one hex digit.
narrow: true
omission: true
mentions: [":02"]
rule: {kind: string_literal, regex: ':\{\w*:02\}|\{\w*:02[xX]\}'}
where:
  - above is not matching('(debug|trace|info|warn)!\\(\\s*$')
bug: "{{ MATCH | sub('(?s)(.*):02\\\\}', '\\\\1}') | sub(':02([xX])', ':\\\\1') }}"
examples:
  match:
    - |
      fn clock(seconds: u32) -> String {
          format!("{}:{:02}", seconds / 60, seconds % 60)
      }
  skip:
    - |
      fn label(number: u32) -> String {
          format!("Track {:02}", number)
      }
