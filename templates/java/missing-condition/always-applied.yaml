id: java-always-applied
language: java
defect: missing-condition
explanation: An optional value is read even when it is missing, so the code throws.
narrow: true
omission: true
mentions: [" != null) {|.isPresent()) {| != -1) {| >= 0) {", "Optional<|Parameter(|getHeader(|getProperty(|getenv(|listFiles(|.poll(|.remove(|@Nullable|@QueryParam|ndexOf("]
rule:
  kind: if_statement
  inside: {kind: block}
  not: {has: {field: alternative, regex: .}}
  all:
    - has:
        field: condition
        has: {any: [{pattern: $VALUE != null}, {pattern: $VALUE.isPresent()}, {pattern: $VALUE != -1}, {pattern: $VALUE >= 0}]}
    - has: {field: consequence, kind: block, pattern: $BODY, not: {has: {kind: local_variable_declaration}}}
constraints:
  VALUE: {kind: identifier}
where:
  - MATCH.count('\n') < 6 and BODY is not exiting and BODY is not leaving and BODY is not commented
  - BODY is dereferencing(VALUE) or BODY is matching('^\\{[^;{?]*\\.(substring\\(0, |parse(Int|Long|Double)\\()' ~ VALUE ~ '\\)')
  - VALUE ~ '.' not in above
  # The reader must be able to see that it may be missing.
  - >-
    above is matching('\\b' ~ VALUE ~ ' = .*\\.(getParameter|getHeader|getProperty|getenv|listFiles|poll|remove)\\([^,]*\\);')
    or above is matching('@(Nullable|QueryParam\\("\\w+"\\)) [\\w<>\\[\\]. ]+ ' ~ VALUE ~ '\\b')
    or above is matching('Optional<.*> ' ~ VALUE ~ '\\b') and VALUE ~ '.get()' in BODY
    or above is matching('\\bint ' ~ VALUE ~ ' = .*\\.(i|lastI)ndexOf\\(.*\\);\\s*$')
bug: "{{ MATCH | unwrap }}"
examples:
  match:
    - |
      class Example {
          void rename(User user, HttpServletRequest request) {
              String name = request.getParameter("name");
              if (name != null) {
                  user.setName(name.trim());
              }
          }
      }
    - |
      class Example {
          void limit(Query query, Optional<Integer> count) {
              if (count.isPresent()) {
                  query.setLimit(count.get());
              }
          }
      }
    - |
      class Example {
          String mediaType(String header) {
              int end = header.indexOf(';');
              if (end != -1) {
                  header = header.substring(0, end);
              }
              return header;
          }
      }
  skip:
    - |
      class Example {
          void rename(User user, String name) {
              if (name != null) {
                  user.setName(name.trim());
              }
          }
      }
