id: typescript-use-before-guard
language: [typescript, javascript]
defect: null-check
explanation: A property is read above the check that the value is there, so a missing value throws a TypeError.
narrow: true
shapes: [edit]
mentions: ["if (!|== null|== undefined", return|throw|continue]
rule:
  kind: if_statement
  all:
    - has:
        field: condition
        has:
          any: [{pattern: "!$VALUE"}, {pattern: $VALUE == null}, {pattern: $VALUE === null}, {pattern: $VALUE === undefined}]
    - not: {has: {field: alternative, regex: .}}
    - has: {field: consequence, any: [{matches: exit}, {kind: statement_block, has: {matches: exit}}]}
    - precedes:
        pattern: $NEXT
        any: [{kind: expression_statement}, {kind: return_statement}]
        has:
          stopBy: end
          all: [{pattern: $USE}, {pattern: $VALUE.$FIELD}]
          not:
            any:
              - inside: {kind: call_expression, field: function}
              - inside: {field: left, any: [{kind: assignment_expression}, {kind: augmented_assignment_expression}]}
              - inside: {kind: update_expression}
utils:
  exit:
    any: [{kind: return_statement}, {kind: throw_statement}, {kind: continue_statement}]
constraints:
  VALUE: {kind: identifier}
  # An empty string has a length, and the others cannot name a variable.
  FIELD: {regex: '^[a-z][A-Za-z]+$', not: {regex: '^(length|default|function|class|package|arguments|import|export|in)$'}}
let:
  sure: "{{ '!' if path is matching('tsx?$') else '' }}"
where:
  - function is not matching('(?<![.\\w])' ~ FIELD ~ '\\b')
  # The read must be certain to happen, and at once.
  - NEXT is not matching('(\\n.*){6}|&&|\\|\\||\\?|=>|\\b(function|await|delete)\\b')
  - (below | findall('\\b' ~ (USE | literally) ~ '\\b') | length) == (NEXT | findall('\\b' ~ (USE | literally) ~ '\\b') | length)
  - NEXT is not matching((USE | literally) ~ '\\w')
  - above is not matching('(//.*|\\*/)\\s*$')
  # A value that was read from already is known to be there.
  - above is not matching('(?<![.\\w])' ~ (VALUE | literally) ~ '!?[.\\[]')
bug:
  MATCH: |
    const {{ FIELD }} = {{ (VALUE ~ sure ~ '.' ~ FIELD) | here }}{{ semi }}
    {{ MATCH }}
  NEXT: &shorter "{{ NEXT | replace(USE, FIELD) }}"
twin:
  MATCH: |
    {{ MATCH }}
    const {{ FIELD }} = {{ USE }}{{ semi }}
  NEXT: *shorter
examples:
  match:
    - |
      function greet(users: Map<string, User>, key: string) {
        const user = users.get(key);
        if (!user) {
          throw new Error(`No user ${key}`);
        }
        return send(user.email, "Hello");
      }
  skip:
    - |
      function greet(user?: User) {
        if (!user) {
          user = guest();
        }
        return send(user.email, "Hello");
      }
    - |
      function width(title: string) {
        if (!title) return 0;
        return scale(title.length);
      }
