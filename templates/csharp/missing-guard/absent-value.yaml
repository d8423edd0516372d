id: csharp-absent-value
language: csharp
defect: missing-guard
explanation: The value may be null, and is used with no check.
narrow: true
omission: true
mentions: [" == null)| is null)"]
rule:
  kind: if_statement
  inside: {kind: block}
  not: {has: {field: alternative, regex: .}}
  all:
    - has:
        field: condition
        any:
          - pattern: {context: 'x = $VALUE == null;', selector: binary_expression}
          - pattern: {context: 'x = $VALUE is null;', selector: is_pattern_expression}
    # A guard that only names the same failure prevents nothing.
    - has: {field: consequence, pattern: $BODY, not: {regex: 'Argument\w*Exception|InvalidOperation|Assert'}}
  precedes: {pattern: $NEXT}
constraints:
  VALUE: {kind: identifier}
needed_by: (?<![\w.]){{ VALUE }}\b
where:
  - BODY is leaving and NEXT is dereferencing(VALUE) and VALUE ~ '.' not in above
  - NEXT is not matching('\\.(IsNull|HasValue|GetValueOr|Equals|ToString|GetHashCode)')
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
          void Rename(string id, string name) {
              var user = users.FirstOrDefault(it => it.Id == id);
              if (user == null) {
                  return;
              }
              user.Rename(name);
          }
      }
  skip:
    - |
      class Example {
          void Rename(User user, string name) {
              if (user == null) {
                  return;
              }
              user.Rename(name);
          }
      }
    - |
      class Example {
          int Age(User user) {
              if (user == null) {
                  return 0;
              }
              return user.Age;
          }
          int Rank(User user) {
              if (user == null) {
                  return 0;
              }
              return user.Rank;
          }
      }
    - |
      class Example {
          int Age(List<User> users) {
              var user = users.FirstOrDefault();
              if (user == null) {
                  throw new InvalidOperationException();
              }
              return user.Age;
          }
      }
