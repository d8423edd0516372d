id: csharp-default-not-applied
language: csharp
defect: missing-fallback
explanation: The value is never given its default when it is null, so the code that uses it throws.
narrow: true
omission: true
mentions: [" == null)"]
rule:
  kind: if_statement
  inside: {kind: block}
  not: {has: {field: alternative, regex: .}}
  all:
    - has: {field: condition, pattern: {context: 'x = $VALUE == null;', selector: binary_expression}}
    - has: {field: consequence, pattern: $BODY}
  precedes: {pattern: $NEXT}
constraints:
  VALUE: {kind: identifier}
needed_by: (?<![\w.]){{ VALUE }}\b
where:
  - BODY is assigning(VALUE) and BODY is not exiting and BODY.count('\n') < 5 and NEXT is dereferencing(VALUE)
  # The reader must be able to see that it may be null.
  - >-
    above is matching('\\b' ~ VALUE | literally ~ ' = (null[;,)]|.*(OrDefault\\(|\\?\\.| as \\w|\\.(Find|ReadLine|GetEnvironmentVariable|GetCustomAttribute)\\b))')
    or elsewhere is matching('[\\w>\\]]\\? ' ~ VALUE | literally ~ '[ ,;)]')
    or elsewhere is matching('(?<![\\w.])' ~ VALUE | literally ~ ' = null;')
bug: ""
examples:
  match:
    - |
      class Example {
          void File(string kind, Row row) {
              var rows = groups.GetValueOrDefault(kind);
              if (rows == null) {
                  rows = NewGroup(kind);
              }
              rows.Add(row);
          }
      }
  skip:
    - |
      class Example {
          void File(List<Row> rows, Row row) {
              if (rows == null) {
                  rows = spare;
              }
              rows.Add(row);
          }
      }
    - |
      class Example {
          int Age(User user) {
              if (user == null) {
                  user = guest;
              }
              return user.Age;
          }
          int Rank(User user) {
              if (user == null) {
                  user = guest;
              }
              return user.Rank;
          }
      }
