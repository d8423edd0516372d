id: python-never-recorded
language: python
defect: missing-step
explanation: The collection or counter is read, and this path never adds to it.
narrow: true
omission: true
mentions: ["= []|= set()|= {}|= 0\n|= False\n"]
rule:
  kind: expression_statement
  inside: {stopBy: end, any: [{kind: for_statement}, {kind: while_statement}]}
  has:
    any:
      - pattern: $STORE.add($_)
      - pattern: $STORE.append($_)
      - pattern: $STORE[$_] = $_
      - pattern: $STORE += $_
      - pattern: $STORE = True
constraints:
  STORE: {kind: identifier}
let:
  others: "{{ above.rpartition(' ' ~ STORE ~ ' = ')[2] }}{{ below }}"
where:
  - >-
    MATCH.count('\n') < 2 and above is matching('\\b' ~ STORE ~ '(: .+)? = (\\[\\]|set\\(\\)|\\{\\}|0|False)\\n')
  - others is naming(STORE) and others is not matching('\\blog.*' ~ STORE)
  # With another write, only a value that goes unused shows that this one is missing.
  - unused or others is not matching('\\b' ~ STORE ~ '(\\.(add|append|extend|update|setdefault|insert)\\(|(\\[.*\\])? [+|]?= )')
  # A result that is always empty would be glaring.
  - MATCH is not matching('\\.append\\(') or others is matching('\\b' ~ STORE ~ '\\.(append|extend)\\(|\\bif .*\\b' ~ STORE)
bug: ""
examples:
  match:
    - |
      def notify(channels):
          seen = set()
          for channel in channels:
              if channel.address in seen:
                  continue
              seen.add(channel.address)
              channel.send()
  skip:
    - |
      def lines(checks):
          found = []
          for check in checks:
              found.append(check.name)
              found.append(check.status)
          return found
