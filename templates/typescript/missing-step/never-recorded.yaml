id: typescript-never-recorded
language: [typescript, javascript]
defect: missing-step
explanation: The collection or counter is read, and this path never adds to it.
narrow: true
omission: true
mentions: ["= []|new Set|new Map|= 0|= false", ".add(|.push(|.set(|++|+= |= true"]
rule:
  kind: expression_statement
  inside: {kind: statement_block, has: {nthChild: 2}}
  has:
    any:
      - pattern: $STORE.add($_)
      - pattern: $STORE.push($_)
      - pattern: $STORE.set($_, $_)
      - pattern: $STORE++
      - pattern: $STORE += $_
      - pattern: $STORE = true
constraints:
  STORE: {kind: identifier}
let:
  others: "{{ above | sub('(?s).*\\\\b(const|let|var) ' ~ STORE ~ '\\\\b', '') }}{{ below }}"
where:
  - >-
    MATCH.count('\n') < 2 and above is matching('\\b(const|let|var) ' ~ STORE ~ '(: .+)? = (\\[\\]|new (Set|Map)(<.*>)?\\(\\)|0|false);?\\n')
  - others is naming(STORE) and others is not matching('\\b(log|console).*' ~ STORE)
  # With another write, only a value that goes unused shows that this one is missing.
  - unused or others is not matching('\\b' ~ STORE ~ '(\\.(add|push|set|unshift)\\(|(\\[.*\\])? [+|]?= |\\+\\+)')
  # A result that is always empty would be glaring.
  - MATCH is not matching('\\.push\\(') or others is matching('\\b' ~ STORE ~ '\\.push\\(|\\bif .*\\b' ~ STORE)
  # A cache only saves time.
  - STORE is not matching('(?i)cache|memo')
bug: ""
examples:
  match:
    - |
      function notify(channels: Channel[]) {
        const seen = new Set<string>();
        for (const channel of channels) {
          if (seen.has(channel.address)) continue;
          seen.add(channel.address);
          channel.send();
        }
      }
  skip:
    - |
      function lines(checks: Check[]) {
        const found = [];
        for (const check of checks) {
          found.push(check.name);
          found.push(check.status);
        }
        return found;
      }
    - |
      function greet(ids: string[]) {
        const cache = new Map<string, User>();
        for (const id of ids) {
          const user = cache.get(id) ?? load(id);
          cache.set(id, user);
          user.greet();
        }
      }
