id: typescript-unanchored-check
language: [typescript, javascript]
defect: missing-condition
explanation: The pattern is not anchored at the end, so valid text followed by anything passes.
narrow: true
quiet: true
omission: true
mentions: ["$/.test(|$/i.test("]
rule:
  kind: regex
  regex: '^/\^[^|]*(\\d|\[[^^][^\]]+\])(\+|\{[\d,]+\})\$/i?$'
  inside: {kind: member_expression, has: {field: property, regex: ^test$}}
where:
  # A media type may go on with parameters.
  - MATCH is not matching('^/\\^\\w+\\\\/')
  # The test refuses something, and does not only choose a conversion.
  - below is not matching('^\\.test\\([\\w.]+\\) \\? (parse|Number)')
bug: "{{ MATCH | sub('\\\\$(/i?)$', '\\\\1') }}"
examples:
  match:
    - |
      function isPort(typed: string) {
        return /^\d+$/.test(typed);
      }
  skip:
    - |
      function isNote(line: string) {
        return /^#.*$/.test(line);
      }
    - |
      function setting(value: string) {
        return /^\d+$/.test(value) ? parseInt(value) : value;
      }
