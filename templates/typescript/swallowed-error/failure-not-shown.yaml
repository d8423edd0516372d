id: typescript-failure-not-shown
language: [typescript, javascript]
defect: swallowed-error
explanation: The failure of what the user asked for is only logged or recorded, so the user is never told of it.
narrow: true
quiet: true
omission: true
mentions: ["oast.error(|oastr.error(|Helper.error(|essage.error(|ation.error(|oastError(|showError|showToast(|addToast(|showAlert(|showNotification(|Snackbar(|ErrorToast(|notify(|alert(|toast({|callback({", "catch|onError|onFailure|error: (|.ok)|isLeft("]
rule:
  kind: expression_statement
  regex: '(?i)^(dispatch\()?[\w$.]*(toast|error|danger|alert|notif|snackbar|callback)\w*\('
  inside:
    kind: statement_block
    pattern: $HANDLING
    has: {nthChild: 2}
    inside:
      pattern: $CLAUSE
      any:
        - kind: catch_clause
        - {kind: arrow_function, inside: {inside: {kind: call_expression, has: {field: function, regex: '\.catch$'}}}}
        - {kind: arrow_function, inside: {kind: pair, regex: '^(onError|onFailure|error):'}}
        - {kind: if_statement, has: {field: condition, regex: '^\((!\w+\.ok|E\.isLeft\(\w+\))\)$'}, follows: {regex: '= await '}}
let:
  telling: '(?i)(\b(toast\w*|message|notif\w+|alertify|snackbar)\.(error|danger)|\b(toastError|(show|display|add)(Error\w*|Toast|Alert|Notification|Snackbar)|enqueueSnackbar|notify|alert))\(|\btoast\(\{[^;]*?(destructive|error)|\b(callback|ack)\(\{\s*(ok|success): false'
  asked: >-
    {{ 'yes' if name is matching('^(handle[A-Z]|on(?!Init|Mount|Error)([A-Z]|$)|(submit|save|delete|remove|update|create|add|toggle|upload|download|copy|send|reset|restore|rename|move|import|export)([A-Z]|$))')
    or function is matching('(\\.success|Success\\w*|showInfo|notify)\\(|\\buseMutation\\(') }}
  left: "{{ CLAUSE | remove(MATCH) }}"
  # Imports and outer variables that only this code uses.
  orphans: >-
    {% for word in MATCH | findall('(?<![\\w.])[A-Za-z_]\\w*(?=[(.`])|\\b[A-Z]\\w+(?:Error|Exception)\\b') %}{% set use = '(?<![\\w./-])' ~ word ~ '\\b' %}{{
    word if file | findall(use) | length == MATCH | findall(use) | length + 1 and word is not matching('^(e|err|error|console)$')
    }}{% endfor %}
where:
  - MATCH is matching(telling) and asked and not orphans and HANDLING is not commented
  # What is left neither tells the user nor passes the failure on.
  - HANDLING | remove(MATCH) | sub('\\b(console|[lL]og(ger)?)\\.\\w+\\(.*', '') is not matching('(?i)\\b(throw|return \\w|reject|callback)|(?<!parse)error\\w*(\\.\\w+)?(\\(| = )|Failure\\(\\w|toast|alert|notif|message|status')
  - "'catch' not in CLAUSE or (above ~ CLAUSE) is matching('\\\\bawait |\\\\.catch\\\\(')"
bug:
  CLAUSE: >-
    {{ left | sub('^catch \\((\\w+)\\b[^)]*\\)(?![\\s\\S]*\\b\\1\\b)', 'catch') | sub('^\\((\\w+)(: \\w+)?\\)(?= =>)(?![\\s\\S]*\\b\\1\\b)', '()') }}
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
    - |
      async function onSubmit(values: Values) {
        try {
          await api.save(values);
        } catch (error) {
          console.error(error);
          toast({ title: "Not saved", variant: "destructive" });
        }
      }
    - |
      async function sendInvite(url: string) {
        const response = await fetch(url, { method: "POST" });
        if (!response.ok) {
          toast.error("Not sent");
          return;
        }
        close();
      }
  skip:
    - |
      async function onSubmit(values: Values) {
        try {
          await api.save(values);
        } catch (error) {
          setError(error);
          toast.error("Not saved");
        }
      }
    - |
      async function rename(note: Note, title: string) {
        try {
          await notes.update(note.id, { title });
        } catch {
          alert("The note was not renamed");
        }
      }
