id: typescript-late-guard
language: [typescript, javascript]
defect: null-check
explanation: The check for a missing value stands below the first use of it, which throws a TypeError first.
narrow: true
mentions: ["if (!|== null|== undefined", return|throw|continue]
rule:
  kind: if_statement
  all:
    - has:
        field: condition
        has:
          pattern: $TEST
          any: [{pattern: "!$VALUE"}, {pattern: $VALUE == null}, {pattern: $VALUE === null}, {pattern: $VALUE === undefined}]
    - not: {has: {field: alternative, regex: .}}
    - inside: {kind: statement_block, pattern: $BLOCK}
    - has: {field: consequence, pattern: $BRANCH, any: [{matches: exit}, {kind: statement_block, has: {matches: exit}}]}
    # Where the value comes from, if that is in view.
    - any:
        - follows:
            stopBy: end
            regex: ^const\b
            has:
              all:
                - has: {field: name, pattern: $VALUE}
                - has: {field: value, pattern: $SOURCE, regex: '^(await )?[\w.#]+(\(.*\)|\[.*\])?$|\.exec\(\w+\)$'}
                - not: {has: {field: type, regex: .}}
        - regex: .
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
  typed: "{{ 'yes' if path is matching('tsx?$') else '' }}"
  word: '(?<![.\w$]){{ VALUE | literally }}\b'
  # Either `value.field`, or `const { field } = value`.
  use: '{{ word }}(?=[.\[])|(?<=[}\]] = ){{ VALUE | literally }}(?=;?$)'
  # tsc allows the early read only behind an assertion. In an edit, all three versions have it.
  asserted: "{{ ('(' ~ SOURCE ~ ')!' if SOURCE is matching('^await ') else SOURCE ~ '!') if typed else SOURCE }}"
where:
  - not typed or (SOURCE is matching('^[^?]+[.(][^?]*$') and SOURCE is not matching('\\) (as|\\|\\||&&) '))
  - NEXT is matching(use) and (NEXT | findall(word) | length) == 1
  - NEXT is not matching('\\n|&&|\\|\\||\\?|=>|\\bfunction\\b')
  # `!text` may only be looking for an empty string.
  - NEXT is not matching(word ~ '\\.(length|split|trim|replace|match|to[A-Z]|slice|sub|index|last|char|starts|ends|includes)')
  - TARGET | findall('\\w+') | select('in', MATCH | findall('\\w+')) | list == []
  - above is not matching('(//.*|\\*/)\\s*$')
  - above is not matching(word ~ '!?[.\\[]')
  - BLOCK is matching('^\\{\\n[ \\t]')
# The edit turns `if` and `else` into an early exit.
before:
  BLOCK: |
    {{ (BLOCK | upto(MATCH)).rpartition('\n')[0] | replace(VALUE ~ ' = ' ~ SOURCE, VALUE ~ ' = ' ~ asserted) }}
        if ({{ TEST | negate }}) {
            {{ BLOCK | unwrap | after(MATCH) }}
        } else {
            {{ BRANCH | unwrap }}
        }
    }
twin:
  SOURCE: "{{ asserted }}"
bug:
  SOURCE: "{{ asserted }}"
  MATCH: "{{ NEXT | here }}"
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
