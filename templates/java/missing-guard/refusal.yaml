id: java-refusal
language: java
defect: missing-guard
explanation: A case that must be refused is let through, although the change's other code or its tests expect the refusal.
narrow: true
omission: true
mentions: ["throw ", "if ("]
rule:
  kind: if_statement
  inside: {kind: block}
  precedes: {regex: '^\w'}
  not: {any: [{has: {field: alternative, regex: .}}, {inside: {stopBy: end, kind: try_statement}}]}
  all:
    - has: {field: condition, pattern: $TEST, not: {regex: '\b(null|instanceof)\b|[^=!<>]=[^=]'}}
    # Without such a guard, the use would throw much the same, or else the case is not expected to occur.
    - has: {field: consequence, regex: '^\{?\s*throw ', not: {regex: 'NullPointer|OutOfBounds|Assertion|Unsupported'}}
where:
  - >-
    (unused and TEST is naming(unused[0])) or (TEST | length > 14 and 'if ' ~ TEST in elsewhere)
    or MATCH | findall('"([A-Za-z][\\w ]{14,})') | select('in', tests) | list
bug: ""
examples:
  match:
    - |
      class Example {
          void remove(Project project, boolean force) {
              if (project.hasChecks() && !force) {
                  throw new IllegalStateException("the project still has checks");
              }
              project.delete();
          }
      }
  skip:
    - |
      class Example {
          void remove(Project project) {
              if (project.hasChecks()) {
                  throw new IllegalStateException("the project still has checks");
              }
              project.delete();
          }
      }
    - |
      class Example {
          void add(Row row) {
              if (backend.frozen(row)) {
                  throw new UnsupportedOperationException();
              }
              backend.add(row);
          }
          void drop(Row row) {
              if (backend.frozen(row)) {
                  throw new UnsupportedOperationException();
              }
              backend.drop(row);
          }
      }
