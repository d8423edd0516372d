id: java-unprotected-operand
language: java
defect: missing-condition
explanation: The code reads from a value that may be null without first testing it, so it throws.
# Not narrow: whether the value is ever missing depends on the callers, so it takes a test to show a bug.
omission: true
mentions: [[" != null && ", " == null || "]]
rule:
  any: [{pattern: $VALUE != null && $USE}, {pattern: $VALUE == null || $USE}]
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
          boolean isAdmin(String id) {
              User user = users.get(id);
              return user != null && user.isAdmin();
          }
      }
  skip:
    - |
      class Example {
          boolean isAdmin(User user) {
              return user != null && user.isAdmin();
          }
      }
    - |
      class Example {
          int age(User user) {
              return user != null && user.age > 0 ? 1 : 0;
          }
          int rank(User user) {
              return user != null && user.rank > 0 ? 1 : 0;
          }
      }
