id: typescript-failure-not-caught
language: [typescript, javascript]
defect: swallowed-error
explanation: Nothing catches the failure of the request, so the user is told nothing and the rejection goes unhandled.
narrow: true
quiet: true
omission: true
mentions: [catch, "await ", "oast.error(|oastr.error(|Helper.error(|essage.error(|ation.error(|oastError(|showError|showToast(|addToast(|showAlert(|showNotification(|Snackbar(|ErrorToast(|notify(|alert(|handleError(|setError(|setErrorMessage("]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $TRIED}
    - has: {field: handler, pattern: $CATCH}
    - any: [{has: {field: finalizer, pattern: $FINALLY}}, {not: {has: {field: finalizer, regex: .}}}]
    - not: {inside: {kind: try_statement, stopBy: end}}
    - not: {precedes: {regex: \w}}
let:
  # Imports and outer variables that only this code uses.
  orphans: >-
    {% for word in CATCH | findall('(?<![\\w.])[A-Za-z_]\\w*(?=[(.])|\\b[A-Z]\\w+Error\\b') %}{% set use = '(?<![\\w./-])' ~ word ~ '\\b' %}{{
    word if file | findall(use) | length == CATCH | findall(use) | length + 1 and word is not matching('^(e|err|error|console)$')
    }}{% endfor %}
where:
  - CATCH is matching('\\b((toast\\w*|message|notification)\\.error|toastError|(show|add)(Error\\w*|Toast|Alert|Notification)|enqueueSnackbar|notify|handleError|alert|setError\\w*)\\(') and not orphans
  - CATCH is not matching('\\b(throw|return \\w)|ing\\(false') and TRIED is naming('await') and MATCH is not commented
  # An event handler has no caller that could catch it.
  - name is matching('^(handle|on)[A-Z]') and (FINALLY or (above ~ TRIED) is not matching('ing\\((true|\\))'))
bug: >-
  {{ ('try ' ~ TRIED ~ ' ' ~ FINALLY if FINALLY else TRIED | unwrap) | sub('\\b(await|finally)\\b', '\\1' | here) }}
examples:
  match:
    - |
      async function handleArchive(note: Note) {
        try {
          await notes.archive(note.id);
          onArchived(note);
        } catch (error) {
          alert(error.message);
        }
      }
  skip:
    - |
      async function handleArchive(note: Note) {
        try {
          await notes.archive(note.id);
        } catch (error) {
          alert(error.message);
          throw error;
        }
      }
    - |
      async function perform(note: Note) {
        try {
          await notes.archive(note.id);
        } catch (error) {
          alert(error.message);
        }
      }
