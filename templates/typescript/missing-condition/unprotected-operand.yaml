id: typescript-unprotected-operand
language: [typescript, javascript]
defect: missing-condition
explanation: The code reads from a value without first testing that it is there, so it throws.
# Not narrow: whether the value is ever missing depends on the callers, so it takes a test to show a bug.
omission: true
mentions: [["&&", "||"]]
rule:
  inside: {kind: binary_expression, pattern: $BOTH}
  any:
    - pattern: "!$VALUE"
    - pattern: $VALUE != null
    - pattern: $VALUE !== null
    - pattern: $VALUE !== undefined
    - {pattern: $VALUE, any: [{kind: identifier}, {kind: member_expression}]}
constraints:
  VALUE: {regex: '^[\w.]+$'}
needed_by: >-
  \A\s+{{ '\\|\\|' if MATCH.startswith('!') else '&&' }}\s+(?![<(])((?!&&|\|\||\?).)*?(?<![\w.]){{ VALUE | literally }}(\.\w|[\[(])
let:
  value: '(?<![\w.]){{ VALUE | literally }}'
where:
  # The reader must be able to see that it may be missing.
  - >-
    above is matching(value ~ '(: [^=\\n]+)? = .*(\\.(get|find\\w*|match|getItem|getAttribute|closest|pop|shift)(<.*>)?\\(|\\.exec\\(\\w)')
    or above is matching(value ~ '(\\?:| = null\\b|: [^=,\\n]*\\| (null|undefined)(?! =))')
    or added is matching('\\b' ~ VALUE.split('.')[-1] ~ '\\?:')
  - above is not matching('if \\(!?' ~ value ~ '\\)')
  # The brackets would be left with nothing to group.
  - above is not matching('(\\.\\.\\.|\\|\\||&&)\\s*\\($')
  # It is read above with no check, or it comes from a fixed table or from a store that has what is on screen.
  - above is not matching(value ~ '(\\.\\w| = [A-Z_]+\\.(find|get)\\(| = .*(?i:stores?)\\.[\\w.]*get\\()')
bug:
  BOTH: "{{ BOTH | remove(MATCH) }}"
examples:
  match:
    - |
      function isAdmin(users: Map<string, User>, name: string) {
        const user = users.get(name);
        return user && user.role === "admin";
      }
  skip:
    - |
      function isComment(line: string) {
        return line && line.startsWith("#");
      }
    - |
      function isWide(cell: Cell) {
        return cell && cell.columns > 1;
      }
      function isTall(cell: Cell) {
        return cell && cell.rows > 1;
      }
    - |
      function isBlank(range?: Range) {
        record(range.from);
        return !range || range.empty;
      }
    - |
      function isStale(forced: boolean, entry?: Entry) {
        return forced || (entry && entry.age > 60);
      }
