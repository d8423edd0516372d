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
    # Where the value comes from, if that is in view.
    - any:
        - follows:
            stopBy: end
            regex: ^const\b
            has:
              all:
                - has: {field: name, pattern: $VALUE}
                - has: {field: value, pattern: $SOURCE, regex: '^(await )?[\w.#]+(\(.*\)|\[.*\])?$'}
                - not: {has: {field: type, regex: .}}
        - regex: .
    - precedes:
        pattern: $NEXT
        any: [{kind: expression_statement}, {kind: return_statement}, {kind: lexical_declaration}]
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
  typed: "{{ 'yes' if path is matching('tsx?$') else '' }}"
where:
  - not typed or (SOURCE is matching('^[^?]+[.(][^?]*$') and SOURCE is not matching('\\) (as|\\|\\||&&) '))
  - NEXT is not matching('(=|return) ' ~ (USE | literally) ~ ';?$')
  - function is not matching('(?<![.\\w])' ~ FIELD ~ '\\b')
  # The read must be certain to happen, and at once.
  - NEXT is not matching('(\\n.*){6}|&&|\\|\\||\\?|=>|\\b(function|await|delete)\\b')
  - (below | findall('\\b' ~ (USE | literally) ~ '\\b') | length) == (NEXT | findall('\\b' ~ (USE | literally) ~ '\\b') | length)
  - NEXT is not matching((USE | literally) ~ '\\w')
  - above is not matching('(//.*|\\*/)\\s*$')
  # A value that was read from already is known to be there.
  - above is not matching('(?<![.\\w])' ~ (VALUE | literally) ~ '!?[.\\[]')
# tsc allows the early read only behind an assertion, which all three versions have.
before:
  SOURCE: &asserted "{{ ('(' ~ SOURCE ~ ')!' if SOURCE is matching('^await ') else SOURCE ~ '!') if typed else SOURCE }}"
bug:
  SOURCE: *asserted
  MATCH: |
    const {{ FIELD }} = {{ USE | here }}{{ semi }}
    {{ MATCH }}
  NEXT: &shorter "{{ NEXT | replace(USE, FIELD) }}"
twin:
  SOURCE: *asserted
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
