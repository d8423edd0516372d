id: typescript-unpadded-number
language: [typescript, javascript]
defect: missing-step
explanation: A number of one digit gets no leading zero, so 1:05 reads 1:5 or a colour channel takes one hex digit.
narrow: true
quiet: true
omission: true
mentions: [".padStart(2"]
rule:
  pattern: $TEXT.padStart(2, $ZERO)
where:
  - TEXT is matching('\\* 255\\)\\s*\\.toString\\(16\\)') or above is matching(':(\\$\\{|["\'] \\+ +)$')
bug: "{{ TEXT }}"
examples:
  match:
    - |
      function clock(minutes: number, seconds: number) {
        return `${minutes}:${String(seconds).padStart(2, "0")}`;
      }
  skip:
    - |
      function track(number: number) {
        return String(number).padStart(2, "0");
      }
