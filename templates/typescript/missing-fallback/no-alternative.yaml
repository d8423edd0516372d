id: typescript-no-alternative
language: [typescript, javascript]
defect: missing-fallback
explanation: There is no result for a missing value, an empty list or a zero divisor, so the code throws or gets NaN.
# Not narrow: whether the value is ever missing depends on the callers, so it takes a test to show a bug.
omission: true
mentions: ["? "]
rule:
  kind: ternary_expression
  not: {inside: {kind: parenthesized_expression}}
  all:
    - has:
        field: condition
        any:
          - pattern: $VALUE > 0
          - pattern: $VALUE !== 0
          - {pattern: $VALUE, any: [{kind: identifier}, {kind: member_expression}]}
    - has: {field: consequence, pattern: $USE, not: {regex: '^<|\n'}}
constraints:
  VALUE: {regex: '^[\w.]+$'}
let:
  value: '(?<![\w.]){{ VALUE | literally }}'
where:
  # The reader must be able to see that it may be missing.
  - >-
    USE is matching(' [/%] ' ~ value ~ '(?![\\w.])')
    or (VALUE.endswith('.length') and USE is matching(VALUE[:-7] | literally ~ '\\[[^\\]]*(0|- 1)\\]\\.\\w'))
    or (USE is matching(value ~ '(\\.\\w|\\[)|(new Date|Number|parseInt|parseFloat)\\(' ~ value ~ '[,)]') and (
    above is matching(value ~ '(: [^=\\n]+)? = .*(\\.(get|find\\w*|match|getItem|getAttribute|closest|pop|shift)(<.*>)?\\(|\\.exec\\(\\w)')
    or above is matching(value ~ '(\\?:| = null[,)]|: [^=,\\n]*\\| (null|undefined)(?! =))') or added is matching(value ~ '\\?:')))
  - above is not matching('if \\(!?' ~ value ~ '\\)')
  # It is read above with no check, or it comes from a fixed table or from a store that has what is on screen.
  - above is not matching(value ~ '(\\.\\w| = [A-Z_]+\\.(find|get)\\(| = .*(?i:stores?)\\.[\\w.]*get\\()')
bug: "{{ USE }}"
examples:
  match:
    - |
      function share(done: number, total: number) {
        return total > 0 ? (done * 100) / total : 0;
      }
    - |
      function year(text: string) {
        const found = text.match(YEAR);
        return found ? found[0] : undefined;
      }
  skip:
    - |
      function label(user: User) {
        return user ? user.name : "";
      }
