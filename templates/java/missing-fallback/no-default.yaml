id: java-no-default
language: java
defect: missing-fallback
explanation: There is no result for a null value, so the code throws where it should give its default.
# Not narrow: whether the value is ever missing depends on the callers, so it takes a test to show a bug.
omission: true
mentions: [" null ? "]
rule:
  kind: ternary_expression
  not: {inside: {kind: parenthesized_expression}}
  any:
    - all:
        - has: {field: condition, pattern: $VALUE != null}
        - has: {field: consequence, pattern: $USE}
    - all:
        - has: {field: condition, pattern: $VALUE == null}
        - has: {field: alternative, pattern: $USE}
where:
  - USE is dereferencing(VALUE) and VALUE ~ '.' not in above
  # The reader must be able to see that it may be null.
  - >-
    above is matching('\\b' ~ VALUE | literally ~ ' = (null;|.*\\.(get|remove|poll\\w*|peek\\w*|readLine|getProperty|getenv|getParameter|getHeader|getAnnotation|getParent\\w*|getCause|listFiles)\\([^,]*\\);)')
    or elsewhere is matching('@Nullable [\\w<>\\[\\]. ]+ ' ~ VALUE | literally ~ '\\b|@param ' ~ VALUE | literally ~ ' .*(may|can) be \\W*(code )?null')
    or elsewhere is matching('(?<![\\w.])' ~ VALUE | literally ~ ' = null;')
bug: "{{ USE }}"
examples:
  match:
    - |
      class Example {
          int count(String kind) {
              List<Row> rows = groups.get(kind);
              return rows == null ? 0 : rows.size();
          }
      }
  skip:
    - |
      class Example {
          int count(List<Row> rows) {
              return rows == null ? 0 : rows.size();
          }
      }
    - |
      class Example {
          int age(User user) {
              return user == null ? 0 : user.age;
          }
          int rank(User user) {
              return user == null ? 0 : user.rank;
          }
      }
