id: typescript-rejection-not-handled
language: [typescript, javascript]
defect: swallowed-error
explanation: The chain has no `catch` and nobody waits for it, so its failure is an unhandled rejection.
narrow: true
quiet: true
omission: true
mentions: [.catch((|.catch(e|.catch(reject|.catch(async|.catch(next, toast|Toast(|Snackbar(|showError|next(|.status(|notify(|alert(|setError|handleError|ing(false|Status(|errorMessage|reject]
rule:
  kind: call_expression
  all:
    - has:
        field: function
        kind: member_expression
        all: [{has: {field: object, kind: call_expression, pattern: $CHAIN}}, {has: {field: property, regex: ^catch$}}]
    - has: {field: arguments, pattern: $HANDLER}
  inside: {any: [{kind: expression_statement}, {kind: unary_expression}]}
let:
  # Imports and outer variables that only this code uses.
  orphans: >-
    {% for word in HANDLER | findall('(?<![\\w.])[A-Za-z_]\\w*(?=[(.])|\\b[A-Z]\\w+Error\\b') %}{% set use = '(?<![\\w./-])' ~ word ~ '\\b' %}{{
    word if file | findall(use) | length == HANDLER | findall(use) | length + 1 and word is not matching('^(e|err|error|console)$')
    }}{% endfor %}
where:
  - not orphans and CHAIN is not matching('\\.catch\\(|\\btry \\{') and HANDLER is not naming('throw') and MATCH is not commented
  # The handler must do more than log, as the runtime does that too.
  - HANDLER is matching('\\b(toast\\w*|show(Toast|Error\\w*)|enqueueSnackbar|next(?=[()])|res\\.status|notify|alert|set\\w*(Error|ing|Status)|errorMessage|reject|handleError)\\b')
bug: "{{ CHAIN | here }}"
examples:
  match:
    - |
      function share(link: string) {
        navigator.clipboard
          .writeText(link)
          .then(onCopied)
          .catch(() => setStatus("failed"));
      }
  skip:
    - |
      function share(link: string) {
        return navigator.clipboard.writeText(link).catch(() => setStatus("failed"));
      }
