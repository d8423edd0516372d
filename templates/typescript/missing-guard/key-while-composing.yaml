id: typescript-key-while-composing
language: [typescript, javascript]
defect: missing-guard
explanation: The key is handled while an input method composes text, so the Enter that picks a word also submits.
narrow: true
quiet: true
omission: true
mentions: [omposing, Enter|ENTER]
needed_by: "Enter|ENTER"
rule:
  kind: if_statement
  all:
    - has: {field: condition, regex: '^\([\w.]+\.isComposing( \|\| [\w.]+ === 229)?\)$'}
    - has: {field: consequence, regex: '^\{?\s*return( false)?;?\s*\}?$'}
    - not: {has: {kind: else_clause}}
  inside: {kind: statement_block}
where:
  - (above ~ below) is not matching('omposing')
bug: ""
examples:
  match:
    - |
      function onKeyDown(event: KeyboardEvent) {
        if (event.isComposing) return;
        if (event.key === "Enter") {
          submit();
        }
      }
  skip:
    - |
      function onKeyDown(event: KeyboardEvent) {
        if (event.isComposing) return;
        if (event.key === "F1") {
          showHelp();
        }
      }
