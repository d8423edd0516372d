id: java-unpadded-number
language: java
defect: missing-argument
explanation: A number of one digit gets no leading zero, so 1:05 reads 1:5 or a byte takes one hex digit.
narrow: true
omission: true
mentions: ["%02"]
rule: {kind: string_literal, regex: ':%02d|^"%02[xX]"$'}
where:
  - function is not matching('(?i)\\blog')
bug: "{{ MATCH | sub('(?s)(.*(:|^\"))%02', '\\\\1%') }}"
examples:
  match:
    - |
      class Example {
          String clock(int seconds) {
              return String.format("%d:%02d", seconds / 60, seconds % 60);
          }
      }
  skip:
    - |
      class Example {
          String label(int number) {
              return String.format("Track %02d", number);
          }
      }
