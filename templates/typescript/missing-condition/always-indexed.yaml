id: typescript-always-indexed
language: [typescript, javascript]
defect: missing-condition
explanation: An index is used even when the search found nothing, or the list is empty.
omission: true
mentions: ["-1)|>= 0)|.length)|.length > 0)"]
rule:
  kind: if_statement
  all:
    - has:
        field: condition
        has:
          any:
            - pattern: $INDEX !== -1
            - pattern: $INDEX > -1
            - pattern: $INDEX >= 0
            - pattern: $LIST.length
            - pattern: $LIST.length > 0
    - has: {field: consequence, pattern: $BODY}
    - not: {any: [{has: {kind: else_clause}}, {inside: {kind: else_clause}}]}
where:
  - MATCH.count('\n') < 5 and BODY is not exiting and BODY is not leaving and BODY is not matching('\\b(const|let) |//')
  - >-
    BODY is matching('\\.(splice|slice|substring)\\((0, )?' ~ INDEX | literally ~ '\\b|\\[' ~ INDEX | literally ~ '\\]\\.')
    and above is matching(INDEX | literally ~ ' = .*(?i:index)') if INDEX
    else BODY is matching(LIST | literally ~ '\\[[^\\]]*(0|- 1)\\]\\.\\w')
bug: "{{ MATCH | unwrap }}"
examples:
  match:
    - |
      function drop(items: string[], item: string) {
        const index = items.indexOf(item);
        if (index !== -1) {
          items.splice(index, 1);
        }
      }
  skip:
    - |
      function send(items: string[]) {
        if (items.length > 0) {
          items.forEach(post);
        }
      }
