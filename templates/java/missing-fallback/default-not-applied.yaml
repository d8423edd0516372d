id: java-default-not-applied
language: java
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
    - has: {field: condition, has: {pattern: $VALUE == null}}
    - has: {field: consequence, pattern: $BODY}
  precedes: {pattern: $NEXT}
constraints:
  VALUE: {kind: identifier}
needed_by: (?<![\w.]){{ VALUE }}\b
where:
  - BODY is assigning(VALUE) and BODY is not exiting and BODY.count('\n') < 5 and NEXT is dereferencing(VALUE)
  - function is not naming('catch')
  # The reader must be able to see that it may be null.
  - >-
    above is matching('\\b' ~ VALUE | literally ~ ' = (null;|.*\\.(get|remove|poll\\w*|peek\\w*|readLine|getProperty|getenv|getParameter|getHeader|getAnnotation|getParent\\w*|getCause|listFiles)\\([^,]*\\);)')
    or elsewhere is matching('@Nullable [\\w<>\\[\\]. ]+ ' ~ VALUE | literally ~ '\\b|@param ' ~ VALUE | literally ~ ' .*(may|can) be \\W*(code )?null')
    or elsewhere is matching('(?<![\\w.])' ~ VALUE | literally ~ ' = null;')
bug: ""
examples:
  match:
    - |
      class Example {
          void file(String kind, Row row) {
              List<Row> rows = groups.get(kind);
              if (rows == null) {
                  rows = newGroup(kind);
              }
              rows.add(row);
          }
      }
  skip:
    - |
      class Example {
          void file(List<Row> rows, Row row) {
              if (rows == null) {
                  rows = spare;
              }
              rows.add(row);
          }
      }
    - |
      class Example {
          int age(User user) {
              if (user == null) {
                  user = guest;
              }
              return user.age;
          }
          int rank(User user) {
              if (user == null) {
                  user = guest;
              }
              return user.rank;
          }
      }
