id: typescript-edge-argument
language: [typescript, javascript]
defect: missing-argument
explanation: The call lacks the argument that covers an empty list or a number of two digits.
narrow: true
quiet: true
omission: true
mentions: [".reduce(|.sort(", ", 0)|=> a - b"]
rule:
  inside: {kind: arguments, pattern: $LIST, inside: {has: {field: function, has: {field: property, pattern: $METHOD}}}}
  any:
    - {kind: number, nthChild: 2, regex: ^0$}
    - {kind: arrow_function, nthChild: 1, regex: '^\(a(: number)?, b(: number)?\) => a - b$'}
where:
  - >-
    METHOD == 'sort' and '=>' in MATCH
    or METHOD == 'reduce' and MATCH == '0' and LIST is matching('\\(\\w+, \\w+\\) => \\w+ \\+ \\w+, 0\\)$')
    and function is not matching('\\.length\\b')
bug:
  LIST: "{{ LIST | remove(MATCH) }}"
examples:
  match:
    - |
      function total(sizes: number[]) {
        return sizes.reduce((sum, size) => sum + size, 0);
      }
    - |
      function median(sizes: number[]) {
        return sizes.sort((a, b) => a - b)[sizes.length >> 1];
      }
  skip:
    - |
      function mean(sizes: number[]) {
        return sizes.length ? sizes.reduce((sum, size) => sum + size, 0) / sizes.length : 0;
      }
