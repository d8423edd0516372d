id: typescript-default-not-applied
language: [typescript, javascript]
defect: missing-fallback
explanation: The entry or optional value is never given its first value, so the code that uses it throws.
narrow: true
omission: true
mentions: ["if (!|??="]
rule:
  any:
    - kind: if_statement
      not: {any: [{has: {kind: else_clause}}, {inside: {kind: else_clause}}]}
      all:
        - has: {field: condition, has: {any: [{pattern: "!$MAP.has($KEY)"}, {pattern: "!$VALUE"}]}}
        - has: {field: consequence, pattern: $BODY}
    - {kind: expression_statement, has: {pattern: $VALUE ??= $BODY}}
needed_by: >-
  {% if MAP %}{{ MAP | literally }}\.get\({{ KEY | literally }}\)!?\.\w
  {%- else %}(?<![\w.]){{ VALUE | literally }}(\.\w|\[| \+= |\+\+){% endif %}
where:
  - MATCH.count('\n') < 8 and BODY is not exiting and between | length < rest | length
  - "'??=' in MATCH or BODY is matching('^\\\\{?\\\\s*' ~ ((MAP ~ '.set(') if MAP else (VALUE ~ ' = ')) | literally)"
  - MAP or VALUE.endswith(']') or elsewhere is matching('\\b' ~ VALUE.split('.')[-1] | literally ~ '(\\?:| = .*\\.(get|find)\\(|.*\\bnull\\b)')
bug: ""
examples:
  match:
    - |
      function group(groups: Record<string, Row[]>, row: Row) {
        if (!groups[row.kind]) {
          groups[row.kind] = [];
        }
        groups[row.kind].push(row);
      }
  skip:
    - |
      function label(row: Row) {
        if (!row.title) {
          row.title = "";
        }
        return row.title.trim();
      }
