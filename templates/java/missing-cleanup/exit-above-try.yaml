id: java-exit-above-try
language: java
defect: missing-cleanup
explanation: The early exit stands between the lock and the `try`, so it leaves with the lock held.
narrow: true
shapes: [addition, commit]
mentions: [".unlock()", finally, "if ("]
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
    - has: {kind: finally_clause, nthChild: 2, regex: '\.unlock\(\)'}
  follows: {regex: '\.lock(Interruptibly)?\(\);$', kind: expression_statement}
where: [EXIT is leaving and GUARD is not commented]
bug: |
  {{ GUARD | here }}
  {{ MATCH | remove(GUARD) }}
examples:
  match:
    - |
      class Example {
          void add(Job job) {
              gate.lock();
              try {
                  if (closed) {
                      return;
                  }
                  jobs.add(job);
              } finally {
                  gate.unlock();
              }
          }
      }
  skip:
    - |
      class Example {
          void add(Job job) {
              gate.lock();
              try {
                  if (closed) {
                      reopen();
                  }
                  jobs.add(job);
              } finally {
                  gate.unlock();
              }
          }
      }
