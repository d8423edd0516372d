id: typescript-failure-not-shown
language: [typescript, javascript]
defect: swallowed-error
explanation: The failure of what the user asked for is only logged or recorded, so the user is never told of it.
narrow: true
quiet: true
omission: true
mentions: [catch|onError, console.|ogger.|log.|Failure(, "oast.error(|oastr.error(|Helper.error(|essage.error(|ation.error(|oastError(|showError|showToast(|addToast(|showAlert(|showNotification(|Snackbar(|ErrorToast(|notify(|alert("]
rule:
  kind: expression_statement
  regex: '(?i)^([\w$]+\.)*\$?((toast\w*|message|notif\w+|alertify|snackbar)\.(error|danger)|toastError|(show|display|add)(Error\w*|Toast|Alert|Notification|Snackbar)|enqueueSnackbar|notify|alert|dispatch\(\w*(Error|Toast)\w*)\('
  inside:
    kind: statement_block
    pattern: $HANDLING
    has: {regex: '^(console|(this\.)?[lL]og(ger)?)\.|^dispatch\(\w+Failure\('}
    inside:
      pattern: $CLAUSE
      any:
        - kind: catch_clause
        - {kind: arrow_function, inside: {inside: {kind: call_expression, has: {field: function, regex: '\.catch$'}}}}
        - {kind: arrow_function, inside: {kind: pair, regex: ^onError}}
let:
  left: "{{ CLAUSE | remove(MATCH) }}"
  # Imports and outer variables that only this code uses.
  orphans: >-
    {% for word in MATCH | findall('(?<![\\w.])[A-Za-z_]\\w*(?=[(.])|\\b[A-Z]\\w+Error\\b') %}{% set use = '(?<![\\w./-])' ~ word ~ '\\b' %}{{
    word if file | findall(use) | length == MATCH | findall(use) | length + 1 and word is not matching('^(e|err|error|console)$')
    }}{% endfor %}
where:
  - not orphans and HANDLING is not matching('\\b(throw|return \\w|reject|set\\w*Error)')
  # The user asked for it, or is told of a success.
  - >-
    name is matching('^(handle[A-Z]|on(Submit|Save|Click|Confirm)|(submit|save|delete|remove|update|create|add|toggle|upload)([A-Z]|$))')
    or function is matching('(\\.success|SuccessToast|toastSuccess|notify)\\(')
bug:
  CLAUSE: >-
    {{ left | sub('^catch \\((\\w+)\\b[^)]*\\)(?![\\s\\S]*\\b\\1\\b)', 'catch') }}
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
    - |
      async function saveRule(dispatch: Dispatch, rule: Rule) {
        try {
          await api.save(rule);
        } catch (error) {
          dispatch(showError(error));
          dispatch(saveRuleFailure());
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
