id: java-absent-value
language: java
defect: missing-guard
explanation: The value may be null, and is used with no check.
narrow: true
omission: true
mentions: [" == null)"]
rule:
  kind: if_statement
  inside: {kind: block}
  not: {has: {field: alternative, regex: .}}
  all:
    - has: {field: condition, has: {pattern: $VALUE == null}}
    # A guard that only names the same failure prevents nothing.
    - has: {field: consequence, pattern: $BODY, not: {regex: 'NullPointer|Illegal(Argument|State)|RuntimeException|Assert'}}
  precedes: {pattern: $NEXT}
constraints:
  VALUE: {kind: identifier}
needed_by: (?<![\w.]){{ VALUE }}\b
where:
  - BODY is leaving and NEXT is dereferencing(VALUE) and VALUE ~ '.' not in above
  - BODY is not naming('throw') or function is not naming('catch')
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
          void rename(String id, String name) {
              User user = users.get(id);
              if (user == null) {
                  return;
              }
              user.rename(name);
          }
      }
  skip:
    - |
      class Example {
          void rename(User user, String name) {
              if (user == null) {
                  return;
              }
              user.rename(name);
          }
      }
    - |
      class Example {
          int age(User user) {
              if (user == null) {
                  return 0;
              }
              return user.age;
          }
          int rank(User user) {
              if (user == null) {
                  return 0;
              }
              return user.rank;
          }
      }
    - |
      class Example {
          int age(String name) {
              User user = users.get(name);
              if (user == null) {
                  throw new IllegalStateException(name);
              }
              return user.age;
          }
      }
