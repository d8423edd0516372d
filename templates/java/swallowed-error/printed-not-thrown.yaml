id: java-printed-not-thrown
language: java
defect: swallowed-error
explanation: The handler prints the exception and goes on, so the caller takes the failed write for a success.
narrow: true
shapes: [addition, commit]
mentions: ["catch (", "throw "]
rule:
  kind: throw_statement
  nthChild: 1
  inside:
    inside:
      kind: catch_clause
      has: {kind: catch_formal_parameter, has: {field: name, pattern: $ERROR}}
      inside: {has: {field: body, pattern: $TRIED}, not: {inside: {stopBy: end, kind: try_statement}}}
where:
  # Work whose failure nobody would pass over on purpose.
  - TRIED is matching('\\b(write|save|store|commit|insert|update|execute|send|flush|force|sync|copy|move|rename|create|truncate|set)\\w*\\(')
  # Else javac would see a path with no result, or a variable that is never set.
  - TRIED is not exiting and TRIED is not matching('(?m)^\\s*[\\w.]+ = ')
  - MATCH is not commented and function is not matching('@throws|(?i:impossible|happen)')
bug: "{{ ERROR }}.printStackTrace();"
examples:
  match:
    - |
      class Example {
          void save(byte[] data) {
              try {
                  file.write(data);
              } catch (IOException e) {
                  throw new UncheckedIOException(e);
              }
          }
      }
  skip:
    - |
      class Example {
          int save(byte[] data) {
              try {
                  return file.write(data);
              } catch (IOException e) {
                  throw new UncheckedIOException(e);
              }
          }
      }
