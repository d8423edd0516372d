id: java-dropped-rethrow
language: java
defect: swallowed-error
explanation: The handler undoes the work and does not throw again, so the caller takes the failure for a success.
narrow: true
shapes: [addition, commit]
mentions: [catch, "throw e|throw t"]
rule:
  kind: throw_statement
  regex: ^throw \w+;$
  inside:
    pattern: $HANDLING
    inside:
      kind: catch_clause
      inside: {has: {field: body, pattern: $TRIED}, not: {inside: {stopBy: end, kind: try_statement}}}
let:
  undo: "{{ HANDLING | remove(MATCH) }}"
where:
  - undo is matching('(?i)(rollback|close|dispose|abort|delete|remove|release|cancel)\\w*\\(')
  # Nothing else reports the failure, and no comment speaks of it.
  - HANDLING is not commented and undo is not matching('(?i)throw|return|log|error|fail|\\b(e|ex|t)\\b')
  # Else the compiler would see a path with no result, or a variable that is never set.
  - TRIED is not exiting and TRIED is not matching('(?m)^\\s*[\\w.]+ = ')
bug: ""
examples:
  match:
    - |
      class Example {
          void transfer(Transaction work) {
              try {
                  work.commit();
              } catch (SQLException e) {
                  work.rollback();
                  throw e;
              }
          }
      }
  skip:
    - |
      class Example {
          void transfer(Transaction work) {
              try {
                  work.commit();
              } catch (SQLException e) {
                  attempts++;
                  throw e;
              }
          }
      }
