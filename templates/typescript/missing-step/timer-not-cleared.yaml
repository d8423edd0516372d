id: typescript-timer-not-cleared
language: [typescript, javascript]
defect: missing-step
explanation: A second call starts a new timer and leaves the first one running, with no way to stop it.
narrow: true
omission: true
mentions: ["clearTimeout(|clearInterval(", "setTimeout(|setInterval("]
rule:
  any:
    - {matches: clearing, inside: {kind: statement_block, has: {nthChild: 2}}}
    - kind: if_statement
      not: {has: {kind: else_clause}}
      has: {field: consequence, has: {matches: clearing}, not: {has: {nthChild: 2}}}
utils:
  clearing:
    kind: expression_statement
    regex: '^(window\.)?clear(Timeout|Interval)\('
    has: {has: {field: arguments, has: {nthChild: 1, pattern: $TIMER}}}
needed_by: '{{ TIMER | literally }} = (window\.)?set(Timeout|Interval)\('
where:
  - between | length < rest | length
bug: ""
examples:
  match:
    - |
      function schedule(editor: Editor) {
        clearTimeout(editor.timer);
        editor.timer = setTimeout(() => editor.save(), 500);
      }
  skip:
    - |
      function stop(editor: Editor) {
        clearTimeout(editor.timer);
        setTimeout(() => editor.save(), 0);
      }
