id: typescript-one-over-limit
language: [typescript, javascript]
defect: off-by-one
explanation: The count is checked before one more is added, so the limit can be passed by one.
narrow: true
quiet: true
shapes: [commit]
mentions: [["ength >= ", "ize >= ", "ount >= ", "ength < MAX", "ount < max"], "MAX|LIMIT|max|Limit"]
rule:
  any: [{pattern: $COUNT >= $LIMIT}, {pattern: $COUNT < $LIMIT}]
  inside:
    stopBy: {not: {any: [{kind: binary_expression}, {kind: parenthesized_expression}]}}
    kind: if_statement
    has: {field: consequence, pattern: $BODY}
constraints:
  COUNT: {regex: '(?i)^[\w.?]*(length|size|count)$'}
  LIMIT: {regex: '^[\w.]*(MAX|LIMIT|max[A-Z]|Limit)\w*$'}
where:
  - >-
    BODY is leaving and below is matching('\\.(push|add|set)\\(|\\bcreate\\w*\\(|[cC]reate\\(') if '>=' in MATCH
    else BODY is matching('\\.(push|add|set)\\(')
  - MATCH is not matching('(?i)retr|fail|attempt')
bug: "{{ MATCH | nudge }}"
examples:
  match:
    - |
      function join(room: Room, user: User) {
        if (room.users.length >= MAX_USERS) {
          throw new Error("The room is full");
        }
        room.users.push(user);
      }
  skip:
    - |
      function load(page: Item[]) {
        if (page.length < PAGE_LIMIT) {
          finish();
        }
      }
