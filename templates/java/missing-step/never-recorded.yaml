id: java-never-recorded
language: java
defect: missing-step
explanation: The collection or counter is read, and nothing ever adds to it.
narrow: true
omission: true
mentions: ["<>()|= 0;|= false;", ".add(|.put(|++;|+= |= true;"]
rule:
  kind: expression_statement
  inside: {kind: block, has: {nthChild: 2}}
  regex: '^\w+(\.(add|put)\(.*\)|\+\+| \+= .*| = true);$'
  has: {has: {nthChild: 1, pattern: $STORE}}
  not: {inside: {stopBy: end, kind: try_statement}}
let:
  others: "{{ above.partition(' ' ~ STORE ~ ' = ')[2] }}{{ below }}"
where:
  - above is matching('[\\w>] ' ~ STORE ~ ' = (new \\w*(List|Set|Map|Dictionary)<.*>\\(\\)|0|false);')
  - others is naming(STORE) and others is not matching('\\b' ~ STORE ~ '(\\.(?i:add|put|insert)|(\\[.*\\])? [-+|]?= |\\+\\+|--)|[-+]{2}' ~ STORE)
  # A call that is handed the collection may fill it.
  - others is not matching('[(,] ?(ref )?' ~ STORE ~ '[,)]')
bug: ""
examples:
  match:
    - |
      class Example {
          void sendOnce(List<Mail> mails) {
              Set<String> seen = new HashSet<>();
              for (Mail mail : mails) {
                  if (seen.contains(mail.to)) continue;
                  seen.add(mail.to);
                  mail.send();
              }
          }
      }
  skip:
    - |
      class Example {
          List<Mail> pair(Mail first, Mail second) {
              List<Mail> both = new ArrayList<>();
              both.add(first);
              both.add(second);
              return both;
          }
      }
