id: csharp-never-recorded
language: csharp
defect: missing-step
explanation: The collection or counter is read, and nothing ever adds to it.
narrow: true
omission: true
mentions: [">()|= 0;|= false;", ".Add(|++;|+= |= true;"]
rule:
  kind: expression_statement
  inside: {kind: block, has: {nthChild: 2}}
  regex: '^\w+(\.Add\(.*\)|\+\+| \+= .*| = true);$'
  has: {has: {nthChild: 1, any: [{kind: identifier, pattern: $STORE}, {has: {nthChild: 1, pattern: $STORE}}]}}
let:
  others: "{{ above.partition(' ' ~ STORE ~ ' = ')[2] }}{{ below }}"
where:
  - above is matching('[\\w>] ' ~ STORE ~ ' = (new \\w*(List|Set|Map|Dictionary)<.*>\\(\\)|0|false);') and MATCH is not naming('out')
  - others is naming(STORE) and others is not matching('\\b' ~ STORE ~ '(\\.(?i:add|put|insert)|(\\[.*\\])? [-+|]?= |\\+\\+|--)|[-+]{2}' ~ STORE)
  # A call that is handed the collection may fill it.
  - others is not matching('[(,] ?(ref )?' ~ STORE ~ '[,)]')
bug: ""
examples:
  match:
    - |
      class Example {
          void SendOnce(List<Mail> mails) {
              var seen = new HashSet<string>();
              foreach (var mail in mails) {
                  if (seen.Contains(mail.To)) continue;
                  seen.Add(mail.To);
                  mail.Send();
              }
          }
      }
  skip:
    - |
      class Example {
          List<Mail> Pair(Mail first, Mail second) {
              var both = new List<Mail>();
              both.Add(first);
              both.Add(second);
              return both;
          }
      }
