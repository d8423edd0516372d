id: typescript-stale-error
language: [typescript, javascript]
defect: missing-step
explanation: The error of an earlier attempt is never cleared, so it is still shown after a retry that succeeds.
narrow: true
quiet: true
omission: true
mentions: ['rror(null)|rror(undefined)|rror("")|rror('''')|rror(false)|rrorMessage(null)|rrorMessage("")|rror = null|rror = undefined|rror.value = null|rror.value = false|Failed(false)']
rule:
  kind: expression_statement
  has: {any: [{pattern: $SETTER($NOTHING)}, {pattern: $FIELD = $NOTHING}]}
  inside: {kind: statement_block, has: {nthChild: 2}}
constraints:
  NOTHING: {regex: '^(null|undefined|false|""|'''')$'}
let:
  target: "{{ (SETTER or FIELD) | literally }}"
where:
  - (SETTER or FIELD) is matching('^(set|this\\.)\\w*([eE]rror|Failed)\\w*$|[eE]rror\\w*\\.value$')
  # The same function records a failure, and this is the only place where it clears one.
  - function | findall(target ~ '(\\(| = )(null|undefined|false|""|\'\')') | length == 1
  - below is matching(target ~ '(\\(| = )') and rest is not matching('(?i)close|navigate')
bug: ""
examples:
  match:
    - |
      async function submit(form: Form) {
        setError(null);
        try {
          await save(form);
        } catch (error) {
          setError(error);
        }
      }
  skip:
    - |
      function dismiss() {
        setError(null);
        onDismiss();
      }
