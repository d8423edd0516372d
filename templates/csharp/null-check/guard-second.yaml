id: csharp-guard-second
language: csharp
defect: null-check
explanation: The value is used before it is tested for null, so the test comes too late to prevent the exception.
narrow: true
mentions: [" != null && | == null || "]
rule:
  kind: binary_expression
  regex: ^.*$
  any:
    - pattern: {context: 'x = $VALUE != null && $USE;', selector: binary_expression}
    - pattern: {context: 'x = $VALUE == null || $USE;', selector: binary_expression}
where:
  - USE is dereferencing(VALUE) and VALUE ~ '.' not in above
  # Nullable values and extension methods take a null receiver.
  - USE is not matching('\\.(IsNull|HasValue|GetValueOr|Equals|ToString|GetHashCode)')
# The edit adds the second test.
before: "{{ MATCH | remove(USE) }}"
bug: "{{ MATCH | swap }}"
examples:
  match:
    - |
      class Example {
          bool IsNamed(User user) {
              return user != null && user.Name != "";
          }
      }
  skip:
    - |
      class Example {
          bool IsKnown(User user) {
              return user != null && known(user);
          }
      }
