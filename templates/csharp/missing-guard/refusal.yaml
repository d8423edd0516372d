id: csharp-refusal
language: csharp
defect: missing-guard
explanation: A case that must be refused is let through, although the change's other code or its tests expect the refusal.
narrow: true
omission: true
mentions: ["throw ", "if ("]
rule:
  kind: if_statement
  inside: {kind: block}
  precedes: {regex: '^\w'}
  not: {has: {field: alternative, regex: .}}
  all:
    - has: {field: condition, pattern: $TEST, not: {regex: '\b(null|is|out)\b|[^=!<>]=[^=]'}}
    # Without such a guard, the use would throw much the same, or else the case is not expected to occur.
    - has: {field: consequence, regex: '^\{?\s*throw ', not: {regex: 'ArgumentNull|IndexOutOfRange|ObjectDisposed|NotSupported|Unreachable'}}
where:
  - >-
    (unused and TEST is naming(unused[0])) or (TEST | length > 14 and 'if (' ~ TEST ~ ')' in elsewhere)
    or MATCH | findall('"([A-Za-z][\\w ]{14,})') | select('in', tests) | list
bug: ""
examples:
  match:
    - |
      class Example {
          void Remove(Project project, bool force) {
              if (project.HasChecks && !force) {
                  throw new InvalidOperationException("the project still has checks");
              }
              project.Delete();
          }
      }
  skip:
    - |
      class Example {
          void Remove(Project project) {
              if (project.HasChecks) {
                  throw new InvalidOperationException("the project still has checks");
              }
              project.Delete();
          }
      }
    - |
      class Example {
          void Add(Row row) {
              if (backend.Frozen(row)) {
                  throw new NotSupportedException();
              }
              backend.Add(row);
          }
          void Drop(Row row) {
              if (backend.Frozen(row)) {
                  throw new NotSupportedException();
              }
              backend.Drop(row);
          }
      }
