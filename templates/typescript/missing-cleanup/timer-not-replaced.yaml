id: typescript-timer-not-replaced
language: [typescript, javascript]
defect: missing-cleanup
explanation: The earlier timer is not cleared before a new one is set, so on a second call both fire.
narrow: true
quiet: true
omission: true
mentions: [clearTimeout(|clearInterval(, setTimeout(|setInterval(]
needed_by: "{{ TIMER | literally }} = (window\\.)?set(Timeout|Interval)\\("
utils:
  clearing:
    kind: expression_statement
    has: {kind: call_expression, all: [{has: {field: function, regex: '^(window\.)?clear(Timeout|Interval)$'}}, {has: {field: arguments, has: {pattern: $TIMER}}}]}
rule:
  any:
    - matches: clearing
    - kind: if_statement
      not: {has: {kind: else_clause}}
      has: {field: consequence, any: [{matches: clearing}, {has: {matches: clearing}}]}
  inside: {kind: statement_block}
where:
  - rest is matching(TIMER | literally ~ ' = (window\\.)?set') and between is not matching('clear(Timeout|Interval)')
  - MATCH | findall('\\n') | length < 4 and MATCH is not naming('return')
  - name is not matching('(?i)debounce|throttle|^ret$') and function is not matching('this\\.' ~ name ~ '\\(')
  # An effect's own clean-up clears it too.
  - below is not matching('return \\(\\) =>[\\s\\S]*clear')
  # Something must still read it.
  - file | findall('clear\\w+\\(' ~ TIMER | literally) | length > 1 or '.' in TIMER
  # Entering and leaving take turns, and each clears the other's timer.
  - name is not matching('(Enter|Leave|Over|Out)$')
bug: ""
examples:
  match:
    - |
      function flash(text: string) {
        if (timer.current) {
          clearTimeout(timer.current);
        }
        setNotice(text);
        timer.current = setTimeout(() => setNotice(""), 2000);
      }
  skip:
    - |
      function hide() {
        clearTimeout(timer.current);
        setNotice("");
      }
    - |
      function handleMouseEnter() {
        clearTimeout(timer.current);
        timer.current = setTimeout(open, 200);
      }
