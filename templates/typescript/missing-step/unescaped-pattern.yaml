id: typescript-unescaped-pattern
language: [typescript, javascript]
defect: missing-step
explanation: Text is built into a regular expression as it is, so a `.`, `+` or `(` in it is read as syntax.
narrow: true
quiet: true
omission: true
mentions: ["RegExp(", "escapeReg|escapeSpecial|escapeString"]
rule:
  pattern: $ESCAPE($TEXT)
  inside: {kind: new_expression, regex: '^new RegExp\(', stopBy: end}
constraints:
  ESCAPE: {regex: '^(_\.)?escape(Reg|Special|String)\w*$'}
where:
  - TEXT is matching('(?i)query|search|term|title|name|text|src|match|word|input|value|tag|label|path')
  # Its import stays in use.
  - file.count(ESCAPE) > 2 or ESCAPE.startswith('_.')
bug: "{{ TEXT }}"
examples:
  match:
    - |
      function highlight(text: string, term: string) {
        return text.replace(new RegExp(_.escapeRegExp(term), "gi"), "<b>$&</b>");
      }
  skip:
    - |
      import { escapeRegExp } from "lodash";
      function finder(term: string) {
        return new RegExp(escapeRegExp(term));
      }
