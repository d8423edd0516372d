id: typescript-storage-may-throw
language: [typescript, javascript]
defect: swallowed-error
explanation: Nothing catches the failure of a write to the browser's storage, which throws when it is full or blocked.
narrow: true
quiet: true
omission: true
mentions: [Storage.setItem(, catch]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $TRIED, regex: 'Storage\.setItem\('}
    - has: {field: handler, pattern: $CATCH}
    - not: {has: {field: finalizer, regex: .}}
    - not: {inside: {kind: try_statement, stopBy: end}}
let:
  # Imports and outer variables that only this code uses.
  orphans: >-
    {% for word in CATCH | findall('(?<![\\w.])[A-Za-z_]\\w*(?=[(.])') %}{% set use = '(?<![\\w./-])' ~ word ~ '\\b' %}{{
    word if file | findall(use) | length == CATCH | findall(use) | length + 1 and word is not matching('^(e|err|error|console)$')
    }}{% endfor %}
where:
  - TRIED is not matching('JSON\\.parse')
  - not orphans and CATCH is not matching('\\b(throw|return \\w)') and TRIED | findall('\\n') | length < 16
  # The throw stops further work, or the value can grow until the storage is full.
  - rest.strip() or TRIED is matching('JSON\\.stringify\\(') and function is not matching('(?i)debug')
bug: "{{ TRIED | unwrap | sub('\\\\.setItem', '.setItem' | here) }}"
examples:
  match:
    - |
      function keepDraft(text: string) {
        try {
          localStorage.setItem("draft", text);
        } catch (error) {
          console.warn(error);
        }
        showDraft(text);
      }
  skip:
    - |
      function keepDraft(text: string) {
        try {
          localStorage.setItem("draft", text);
        } catch (error) {
          throw new DraftError(error);
        }
      }
    - |
      function resize(width: number) {
        setWidth(width);
        try {
          localStorage.setItem("width", String(width));
        } catch (error) {
          console.warn(error);
        }
      }
