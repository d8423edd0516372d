id: typescript-failure-not-shown
language: [typescript, javascript]
defect: swallowed-error
explanation: The failure of what the user asked for goes only to the console, so the user is never told of it.
narrow: true
quiet: true
omission: true
mentions: [catch, console.|ogger., "toast.error(|toastError(|showError(|notify(|alert("]
rule:
  kind: expression_statement
  regex: '^(toast\.error|(this\.)?(\$root\.)?toastError|showError|notify|(window\.)?alert)\('
  inside:
    kind: statement_block
    pattern: $HANDLING
    has: {regex: '^(console|[lL]ogger)\.'}
    inside:
      any:
        - kind: catch_clause
        - {kind: arrow_function, inside: {inside: {kind: call_expression, has: {field: function, regex: '\.catch$'}}}}
let:
  # Imports and outer variables that only this code uses.
  orphans: >-
    {% for word in MATCH | findall('(?<![\\w.])[A-Za-z_]\\w*(?=[(.])|\\b[A-Z]\\w+Error\\b') %}{% set use = '(?<![\\w./-])' ~ word ~ '\\b' %}{{
    word if file | findall(use) | length == MATCH | findall(use) | length + 1 and word is not matching('^(e|err|error|console)$')
    }}{% endfor %}
where:
  - not orphans and HANDLING is not matching('\\b(throw|return \\w|reject|set\\w*Error)')
  # The user asked for it, or is told of a success.
  - name is matching('^handle[A-Z]') or above is matching('\\b(toast\\.success|notify)\\(')
bug: ""
examples:
  match:
    - |
      async function rename(note: Note, title: string) {
        try {
          await notes.update(note.id, { title });
          toast.success("Renamed");
        } catch (error) {
          console.error(error);
          alert("The note was not renamed");
        }
      }
  skip:
    - |
      async function rename(note: Note, title: string) {
        try {
          await notes.update(note.id, { title });
        } catch {
          alert("The note was not renamed");
        }
      }
