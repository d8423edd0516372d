id: typescript-only-success-handled
language: [typescript, javascript]
defect: swallowed-error
explanation: Only the success of the request is handled, so the user is never told of its failure.
narrow: true
quiet: true
omission: true
mentions: ["oast.error(|oastr.error(|Helper.error(|essage.error(|ation.error(|oastError(|showError|showToast(|addToast(|showAlert(|showNotification(|Snackbar(|ErrorToast(|notify(|alert(|toast({", "error: (|onError|onFailure|else"]
rule:
  any:
    - any: [{kind: pair}, {kind: method_definition}]
      regex: '^(error|onError|onFailure)(: (async )?(\(|\w+ =>|function)|\()'
      inside: {kind: object, pattern: $WHOLE, has: {regex: '^(next|success|onSuccess)\b'}, inside: {kind: arguments}}
    - kind: else_clause
      has: {kind: statement_block}
      inside:
        pattern: $WHOLE
        has: {field: condition, regex: '^\(((\w+\??\.)*(ok|success)|E\.isRight\(\w+\)|\w+\.status === 20\d)\)$'}
let:
  telling: '(?i)(\b(toast\w*|message|notif\w+|alertify|snackbar)\.(error|danger)|\b(toastError|(show|display|add)(Error\w*|Toast|Alert|Notification|Snackbar)|enqueueSnackbar|notify|alert))\(|\btoast\(\{[^;]*?(destructive|error)|\b(callback|ack)\(\{\s*(ok|success): false'
  asked: >-
    {{ 'yes' if name is matching('^(handle[A-Z]|on(?!Init|Mount|Error)([A-Z]|$)|(submit|save|delete|remove|update|create|add|toggle|upload|download|copy|send|reset|restore|rename|move|import|export)([A-Z]|$))')
    or function is matching('(\\.success|Success\\w*|showInfo|notify)\\(|\\buseMutation\\(') }}
  # Imports and outer variables that only this code uses.
  orphans: >-
    {% for word in MATCH | findall('(?<![\\w.])[A-Za-z_]\\w*(?=[(.`])|\\b[A-Z]\\w+(?:Error|Exception)\\b') %}{% set use = '(?<![\\w./-])' ~ word ~ '\\b' %}{{
    word if file | findall(use) | length == MATCH | findall(use) | length + 1 and word is not matching('^(e|err|error|console)$')
    }}{% endfor %}
where:
  - MATCH is matching(telling) and not orphans and MATCH is not commented and (asked or WHOLE is matching('Success|showInfo|\\.success\\('))
  # It does nothing but report, and no caller reports too.
  - MATCH is not matching('\\b(throw|return)\\b| = |\\bset[A-Z]|\\.(set|next|emit)\\(')
  - not MATCH.startswith('onError') or file is not matching('mutateAsync')
bug:
  WHOLE: "{{ WHOLE | upto(MATCH) | trim | sub('\\\\}$', '}' | here) if MATCH.startswith('else') else WHOLE | remove(MATCH) }}"
examples:
  match:
    - |
      function saveNote(note: Note) {
        notes.update(note).subscribe({
          next: () => showInfo("Saved"),
          error: (error) => showError("Not saved", error),
        });
      }
    - |
      async function handleInvite(url: string) {
        const response = await fetch(url, { method: "POST" });
        if (response.ok) {
          close();
        } else {
          alert("Not sent");
        }
      }
  skip:
    - |
      function saveNote(note: Note) {
        notes.update(note).subscribe({
          next: () => showInfo("Saved"),
          error: (error) => console.error(error),
        });
      }
