id: typescript-never-reset
language: [typescript, javascript]
defect: missing-step
explanation: A flag is set for the time of the work, and this path never sets it back.
narrow: true
omission: true
mentions: ["true", "false"]
rule:
  kind: expression_statement
  has: {any: [{pattern: $SETTER(false)}, {pattern: $FLAG = false}]}
  inside: {kind: statement_block, has: {nthChild: 2}}
let:
  flag: "{{ SETTER or FLAG }}"
where:
  - flag is matching('(?i)(busy|progress|disabled|ing)(\\.value|\\.current)?$')
  - above is matching(flag | literally ~ '(\\(| = )true') and (MATCH not in below or rest is matching('\\breturn\\b'))
  - below is not matching('(?s)finally.*' ~ flag | literally)
  # What closes or leaves the page needs no reset.
  - rest is not matching('(?i)close|navigate|router\\.|history\\.|location\\.') and above is not matching('(?i)(close|navigate|router\\.|history\\.|location\\.).*\\s*$')
bug: ""
examples:
  match:
    - |
      async function submit(form: Form) {
        setSaving(true);
        const saved = await save(form);
        setSaving(false);
        onSaved(saved);
      }
  skip:
    - |
      function close() {
        setSaving(false);
        onClose();
      }
    - |
      async function submit(form: Form) {
        setSaving(true);
        await save(form);
        setSaving(false);
        onClose();
      }
