id: typescript-edge-argument
language: [typescript, javascript]
defect: missing-argument
explanation: The call lacks the argument or flag that covers an empty list, a number of two digits, or a second match.
narrow: true
omission: true
mentions: [".reduce(|.sort(|/g,|/gi,"]
rule:
  inside: {kind: arguments, pattern: $LIST, inside: {has: {field: function, has: {field: property, pattern: $METHOD}}}}
  any:
    - {kind: number, nthChild: 2, regex: ^0$}
    - {kind: arrow_function, nthChild: 1, regex: '^\(a(: number)?, b(: number)?\) => a - b$'}
    # A kind of character, of which a text can plainly hold several.
    - {kind: regex, nthChild: 1, regex: '^/(\[[^\]]+\]|\\[sWD]|\\?[^\w\\''])\+?/gi?$'}
where:
  - >-
    METHOD == 'replace' and MATCH.startswith('/') or METHOD == 'sort' and '=>' in MATCH
    or METHOD == 'reduce' and MATCH == '0' and LIST is matching('=> \\w+ \\+ \\w+, 0\\)$')
  # A date has a fixed form, and a loop repeats the call.
  - above is not matching('ISOString.*$|\\bdo \\{')
bug:
  LIST: "{{ LIST | put(MATCH, MATCH | sub('/g(i?)$', '/\\\\1')) if METHOD == 'replace' else LIST | remove(MATCH) }}"
examples:
  match:
    - |
      function slug(title: string) {
        return title.replace(/\s+/g, "-");
      }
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
      function quoted(name: string) {
        return name.replace(/'/g, "''");
      }
    - |
      function bare(path: string) {
        return path.replace(/\/+$/g, "");
      }
