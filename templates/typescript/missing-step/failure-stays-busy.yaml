id: typescript-failure-stays-busy
language: [typescript, javascript]
defect: missing-step
explanation: The handler of a failure does not set the busy flag back, so it stays set for good.
narrow: true
omission: true
mentions: ["catch|.error(", "ing(false)|ing = false|ing.value = false|ing.current = false|ing: false|Busy(false)"]
rule:
  kind: expression_statement
  has: {any: [{pattern: $SETTER(false)}, {pattern: $FLAG = false}]}
  inside:
    kind: statement_block
    has: {nthChild: 2}
    pattern: $HANDLING
    inside:
      any:
        - kind: catch_clause
        - {kind: if_statement, has: {field: consequence, regex: '(?s)[eE]rror\(.*\breturn;?\s*\}$'}}
        - {kind: arrow_function, inside: {inside: {kind: call_expression, has: {field: function, regex: '\.catch$'}}}}
let:
  flag: "{{ SETTER or FLAG }}"
where:
  - above is matching('\\bawait |\\bcatch\\b')
  - flag is matching('(?i)(busy|progress|disabled|ing)(\\.value|\\.current)?$') and above is matching(flag | literally ~ '(\\(| = )true')
  - below is not matching(('' if rest is not naming('return') else '(?s)finally.*') ~ flag | literally ~ '(\\(| = )false')
  - HANDLING is not matching('(?i)close|navigate|router\\.|history\\.|location\\.')
bug: ""
examples:
  match:
    - |
      async function signIn(form: Form) {
        setLoading(true);
        try {
          location.href = await authorize(form);
        } catch (error) {
          report(error);
          setLoading(false);
        }
      }
  skip:
    - |
      async function signIn(form: Form) {
        setLoading(true);
        try {
          await authorize(form);
        } catch (error) {
          report(error);
          setLoading(false);
        }
        setLoading(false);
      }
