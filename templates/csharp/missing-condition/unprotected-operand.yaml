id: csharp-unprotected-operand
language: csharp
defect: missing-condition
explanation: The code reads from a value that may be null without first testing it, so it throws.
# Not narrow: whether the value is ever missing depends on the callers, so it takes a test to show a bug.
omission: true
mentions: [[" != null && ", " == null || "]]
rule:
  any:
    - pattern: {context: 'x = $VALUE != null && $USE;', selector: binary_expression}
    - pattern: {context: 'x = $VALUE == null || $USE;', selector: binary_expression}
where:
  - USE is dereferencing(VALUE) and VALUE ~ '.' not in above
  - USE is not matching('\\.(IsNull|HasValue|GetValueOr|Equals|ToString|GetHashCode)')
  # The reader must be able to see that it may be null.
  - >-
    above is matching('\\b' ~ VALUE | literally ~ ' = (null[;,)]|.*(OrDefault\\(|\\?\\.| as \\w|\\.(Find|ReadLine|GetEnvironmentVariable|GetCustomAttribute)\\b))')
    or elsewhere is matching('[\\w>\\]]\\? ' ~ VALUE | literally ~ '[ ,;)]')
    or elsewhere is matching('(?<![\\w.])' ~ VALUE | literally ~ ' = null;')
bug: "{{ USE }}"
examples:
  match:
    - |
      class Example {
          bool IsAdmin(string id) {
              var user = users.FirstOrDefault(it => it.Id == id);
              return user != null && user.IsAdmin;
          }
      }
  skip:
    - |
      class Example {
          bool IsAdmin(User user) {
              return user != null && user.IsAdmin;
          }
      }
    - |
      class Example {
          int Age(User user) {
              return user != null && user.Age > 0 ? 1 : 0;
          }
          int Rank(User user) {
              return user != null && user.Rank > 0 ? 1 : 0;
          }
      }
