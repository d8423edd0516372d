id: typescript-late-guard
language: [typescript, javascript]
defect: null-check
explanation: The check for a missing value stands below the first use of it, which throws a TypeError first.
narrow: true
shapes: [addition, commit]
mentions: ["if (!|== null|== undefined", return|throw|continue]
rule:
  kind: if_statement
  all:
    - has:
        field: condition
        has:
          any: [{pattern: "!$VALUE"}, {pattern: $VALUE == null}, {pattern: $VALUE === null}, {pattern: $VALUE === undefined}]
    - not: {has: {field: alternative, regex: .}}
    - has: {field: consequence, any: [{matches: exit}, {kind: statement_block, has: {matches: exit}}]}
    - precedes:
        pattern: $NEXT
        regex: ^const\b
        has: {kind: variable_declarator, has: {field: name, pattern: $TARGET}}
utils:
  exit:
    any: [{kind: return_statement}, {kind: throw_statement}, {kind: continue_statement}]
constraints:
  VALUE: {kind: identifier}
let:
  sure: "{{ '!' if path is matching('tsx?$') else '' }}"
  word: '(?<![.\w$]){{ VALUE | literally }}\b'
  # Either `value.field`, or `const { field } = value`.
  use: '{{ word }}(?=[.\[])|(?<=[}\]] = ){{ VALUE | literally }}(?=;?$)'
  hasty: "{{ NEXT | sub(use, VALUE ~ sure) }}"
where:
  - NEXT is matching(use) and (NEXT | findall(word) | length) == 1
  - NEXT is not matching('\\n|&&|\\|\\||\\?|=>|\\bfunction\\b')
  # `!text` may only be looking for an empty string.
  - NEXT is not matching(word ~ '\\.(length|split|trim|replace|match|to[A-Z]|slice|sub|index|last|char|starts|ends|includes)')
  - TARGET | findall('\\w+') | select('in', MATCH | findall('\\w+')) | list == []
  - above is not matching('(//.*|\\*/)\\s*$')
  - above is not matching(word ~ '!?[.\\[]')
bug:
  MATCH: "{{ hasty | here }}"
  NEXT: "{{ MATCH }}"
examples:
  match:
    - |
      function portOf(address: string) {
        const match = /:(\d+)$/.exec(address);
        if (match === null) {
          return 80;
        }
        const port = Number(match[1]);
        return Math.min(port, 65535);
      }
  skip:
    - |
      function tags(text: string) {
        if (!text) return [];
        const words = text.split(",");
        return words.sort();
      }
