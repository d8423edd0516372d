id: typescript-edge-argument
language: [typescript, javascript]
defect: missing-argument
explanation: The numbers are sorted as text, so 10 comes before 9.
narrow: true
quiet: true
omission: true
mentions: [".sort(", "=> a - b"]
rule:
  kind: arrow_function
  nthChild: 1
  regex: '^\(a(: number)?, b(: number)?\) => a - b$'
  inside: {kind: arguments, pattern: $LIST, inside: {has: {field: function, has: {field: property, regex: ^sort$}}}}
bug:
  LIST: "{{ LIST | remove(MATCH) }}"
examples:
  match:
    - |
      function median(sizes: number[]) {
        return sizes.sort((a, b) => a - b)[sizes.length >> 1];
      }
  skip:
    - |
      function newest(times: number[]) {
        return times.sort((a, b) => b - a)[0];
      }
