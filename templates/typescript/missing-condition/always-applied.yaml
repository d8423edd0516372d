id: typescript-always-applied
language: [typescript, javascript]
defect: missing-condition
explanation: An optional value is applied or read even when it was not given.
omission: true
mentions: ["if ("]
rule:
  kind: if_statement
  all:
    - has:
        field: condition
        has:
          any:
            - pattern: $VALUE !== undefined
            - pattern: $VALUE != null
            - {pattern: $VALUE, any: [{kind: identifier}, {kind: member_expression}]}
    - has: {field: consequence, pattern: $BODY}
    - not: {any: [{has: {kind: else_clause}}, {inside: {kind: else_clause}}]}
constraints:
  VALUE: {regex: '^[\w.]+$'}
let:
  value: '(?<![\w.]){{ VALUE | literally }}'
where:
  - MATCH.count('\n') < 4 and BODY is not exiting and BODY is not leaving and BODY is not matching('\\b(const|let) |//')
  - >-
    BODY is dereferencing(VALUE) or BODY is matching('^\\{\\s*(await )?' ~ value ~ '\\(')
    or ('undefined' in MATCH and BODY is matching('^\\{?\\s*\\w+\\.\\w+ = ' ~ value ~ '\\b') and BODY is not matching('(?i)data|param|payload|body|update'))
    or BODY is matching('\\.(set|append)\\(.*' ~ value ~ '\\)')
  # The reader must be able to see that it may be missing.
  - >-
    above is matching(value ~ '(: [^=\\n]+)? = .*(\\.(get|find\\w*|match|getItem|getAttribute|closest|pop|shift)(<.*>)?\\(|\\.exec\\(\\w)')
    or above is matching(value ~ '(\\?:| = null\\b|: [^=,\\n]*\\| (null|undefined)(?! =))')
    or added is matching('\\b' ~ VALUE.split('.')[-1] ~ '\\?:') or elsewhere is matching(value ~ ' = null\\b')
  # It is read above with no check, or it comes from a fixed table or from a store that has what is on screen.
  - above is not matching(value ~ '(\\.\\w| = [A-Z_]+\\.(find|get)\\(| = .*(?i:stores?)\\.[\\w.]*get\\()')
bug: "{{ MATCH | unwrap }}"
examples:
  match:
    - |
      function save(draft: Draft, onSaved?: () => void) {
        store.put(draft);
        if (onSaved) {
          onSaved();
        }
      }
  skip:
    - |
      function save(draft: Draft, notify: boolean) {
        store.put(draft);
        if (notify) {
          announce(draft);
        }
      }
    - |
      function clear(editor: Editor) {
        const view = editor?.view;
        if (view) {
          view.clear();
        }
      }
    - |
      function close(panel?: Panel) {
        record(panel.id);
        if (panel) {
          panel.close();
        }
      }
