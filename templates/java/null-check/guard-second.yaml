id: java-guard-second
language: java
defect: null-check
explanation: The value is used before it is tested for null, so the test comes too late to prevent the exception.
narrow: true
mentions: [" != null && | == null || "]
rule:
  kind: binary_expression
  regex: ^.*$
  any: [{pattern: $VALUE != null && $USE}, {pattern: $VALUE == null || $USE}]
where:
  - USE is dereferencing(VALUE) and VALUE ~ '.' not in above
# The edit adds the second test.
before: "{{ MATCH | remove(USE) }}"
bug: "{{ MATCH | swap }}"
examples:
  match:
    - |
      class Example {
          boolean isNamed(User user) {
              return user != null && user.name() != "";
          }
      }
  skip:
    - |
      class Example {
          boolean isKnown(User user) {
              return user != null && known(user);
          }
      }
