id: typescript-failure-not-caught
language: [typescript, javascript]
defect: swallowed-error
explanation: Nothing catches the failure of the request, so the user is told nothing and the rejection goes unhandled.
narrow: true
quiet: true
omission: true
mentions: [catch, "await ", "oast.error(|oastr.error(|Helper.error(|essage.error(|ation.error(|oastError(|showError|showToast(|addToast(|showAlert(|showNotification(|Snackbar(|ErrorToast(|notify(|alert(|toast({|callback({|handleError(|setError(|setErrorMessage("]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $TRIED}
    - has: {field: handler, pattern: $CATCH}
    - any: [{has: {field: finalizer, pattern: $FINALLY}}, {not: {has: {field: finalizer, regex: .}}}]
    - not: {inside: {kind: try_statement, stopBy: end}}
    - not: {precedes: {regex: \w}}
let:
  telling: '(?i)(\b(toast\w*|message|notif\w+|alertify|snackbar)\.(error|danger)|\b(toastError|(show|display|add)(Error\w*|Toast|Alert|Notification|Snackbar)|enqueueSnackbar|notify|alert))\(|\btoast\(\{[^;]*?(destructive|error)|\b(callback|ack)\(\{\s*(ok|success): false'
  asked: >-
    {{ 'yes' if name is matching('^(handle[A-Z]|on(?!Init|Mount|Error)([A-Z]|$)|(submit|save|delete|remove|update|create|add|toggle|upload|download|copy|send|reset|restore|rename|move|import|export)([A-Z]|$))')
    or function is matching('(\\.success|Success\\w*|showInfo|notify)\\(|\\buseMutation\\(') }}
  # Imports and outer variables that only this code uses.
  orphans: >-
    {% for word in CATCH | findall('(?<![\\w.])[A-Za-z_]\\w*(?=[(.`])|\\b[A-Z]\\w+(?:Error|Exception)\\b') %}{% set use = '(?<![\\w./-])' ~ word ~ '\\b' %}{{
    word if file | findall(use) | length == CATCH | findall(use) | length + 1 and word is not matching('^(e|err|error|console)$')
    }}{% endfor %}
where:
  - (CATCH is matching(telling) or CATCH is matching('\\b(handleError|setError\\w*)\\(')) and not orphans
  - CATCH is not matching('\\b(throw|return \\w)|ing\\(false|Failure\\(') and TRIED is naming('await') and MATCH is not commented
  # What the user asks for has no caller that would catch it.
  - asked and (FINALLY or (above ~ TRIED) is not matching('ing\\((true|\\))|ing(\\.value)? = true')) and TRIED.count('\n') < 40
  - function is not matching('\\bonError\\b')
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
