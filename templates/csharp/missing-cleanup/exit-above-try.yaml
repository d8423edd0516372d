id: csharp-exit-above-try
language: csharp
defect: missing-cleanup
explanation: The early exit stands between the lock and the `try`, so it leaves with the lock held.
narrow: true
shapes: [addition, commit]
mentions: [".Release()|.ReleaseMutex()|Lock()|Monitor.Exit(", finally, "if ("]
rule:
  kind: try_statement
  all:
    - has:
        field: body
        has:
          nthChild: 1
          kind: if_statement
          pattern: $GUARD
          not: {has: {field: alternative, regex: .}}
          has: {field: consequence, pattern: $EXIT}
          precedes: {regex: '^\w'}
    - has: {kind: finally_clause, nthChild: 2, regex: '\.(Release|ReleaseMutex|Exit|Exit\w+Lock)\('}
  follows: {regex: '\.(Wait(One|Async)?|Enter(\w+Lock)?)\(', kind: expression_statement}
where: [EXIT is leaving and GUARD is not commented]
bug: |
  {{ GUARD | here }}
  {{ MATCH | remove(GUARD) }}
examples:
  match:
    - |
      class Example {
          void Add(Job job) {
              gate.EnterWriteLock();
              try {
                  if (closed) {
                      return;
                  }
                  jobs.Add(job);
              } finally {
                  gate.ExitWriteLock();
              }
          }
      }
  skip:
    - |
      class Example {
          void Add(Job job) {
              gate.EnterWriteLock();
              try {
                  if (closed) {
                      Reopen();
                  }
                  jobs.Add(job);
              } finally {
                  gate.ExitWriteLock();
              }
          }
      }
