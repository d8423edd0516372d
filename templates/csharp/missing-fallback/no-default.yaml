id: csharp-no-default
language: csharp
defect: missing-fallback
explanation: There is no result for a null value, so the code throws where it should give its default.
# Not narrow: whether the value is ever missing depends on the callers, so it takes a test to show a bug.
omission: true
mentions: [" null ? "]
rule:
  kind: conditional_expression
  not: {inside: {kind: parenthesized_expression}}
  any:
    - all:
        - has: {field: condition, pattern: {context: 'x = $VALUE != null;', selector: binary_expression}}
        - has: {field: consequence, pattern: $USE}
    - all:
        - has: {field: condition, pattern: {context: 'x = $VALUE == null;', selector: binary_expression}}
        - has: {field: alternative, pattern: $USE}
where:
  - USE is dereferencing(VALUE) and VALUE ~ '.' not in above
  # With `var`, the default may be what gives the variable its type.
  - USE is not matching('\\.(GetValueOr|Equals|ToString|GetHashCode)') and 'var ' not in above.split('\n')[-1]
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
          int Count(string kind) {
              var rows = groups.GetValueOrDefault(kind);
              return rows == null ? 0 : rows.Count;
          }
      }
  skip:
    - |
      class Example {
          int Count(List<Row> rows) {
              return rows == null ? 0 : rows.Count;
          }
      }
    - |
      class Example {
          int Age(User user) {
              return user == null ? 0 : user.Age;
          }
          int Rank(User user) {
              return user == null ? 0 : user.Rank;
          }
      }
