id: python-unpadded-number
language: python
defect: missing-step
explanation: Minutes, seconds, a month or a day below ten lose their leading zero, so 1:05 is written 1:5.
narrow: true
quiet: true
omission: true
mentions: [":02}|:02d}|%02d"]
rule:
  kind: string
  regex: '[}d][:-](\{[^{}]*:02d?\}|%02d)'
  not: {inside: {stopBy: end, kind: call, regex: '^[\w.]*log\w*\.'}}
bug: "{{ MATCH | sub('(?<=[}d][:-])(?:(\\\\{[^{}]*):02d?(\\\\})|(%)02(d))', '\\\\1\\\\2\\\\3\\\\4') }}"
examples:
  match:
    - |
      def length(total):
          minutes, seconds = divmod(total, 60)
          return f"{minutes}:{seconds:02d}"
  skip:
    - |
      def label(number):
          return f"Track {number:02d}"
