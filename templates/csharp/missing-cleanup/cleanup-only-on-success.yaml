id: csharp-cleanup-only-on-success
language: csharp
defect: missing-cleanup
explanation: The cleanup runs only if the work succeeds, so a failure leaves a lock held, a busy flag set or a temporary file behind.
narrow: true
quiet: true
shapes: [commit]
mentions: [finally]
rule:
  kind: try_statement
  inside: {kind: block}
  # Its locals move to the block around it, where they must meet no others.
  not: {has: {kind: catch_clause}}
  all:
    - has: {field: body, pattern: $BODY}
    - has: {kind: finally_clause, has: {kind: block, pattern: $CLEANUP, regex: '^\{\s*[\w.]+(\.(Release|Exit\w*Lock|Delete\w*|ReportFileSystemChangeComplete)\(.*\)| = false);\s*\}$'}}
where:
  - BODY is not exiting and BODY is not leaving
  - >-
    BODY | findall('\\b(?:var|out \\w+|[\\w<>?\\[\\]]+) (\\w+)(?: = | in |\\))') | select('in', above ~ below) | list == []
  - BODY is not matching('(?m)^\\s*(await )?using (?!\\()')
  # The work can fail.
  - BODY is matching('await |(?i:\\.(read|write|parse|exec|insert|update|delete|save|send|open))\\w*\\(')
bug: |
  {{ BODY | unwrap }}
  {{ CLEANUP | unwrap | here }}
examples:
  match:
    - |
      class Example {
          async Task Save(Note note) {
              await gate.WaitAsync();
              try {
                  await store.WriteAsync(note);
              } finally {
                  gate.Release();
              }
          }
      }
  skip:
    - |
      class Example {
          void Count() {
              gate.Wait();
              try {
                  total++;
              } finally {
                  gate.Release();
              }
          }
      }
