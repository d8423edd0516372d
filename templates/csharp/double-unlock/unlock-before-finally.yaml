id: csharp-unlock-before-finally
language: csharp
defect: double-unlock
explanation: The lock is released in the `try` and again in its `finally`, when it is no longer held.
narrow: true
mentions: [".Release()|.ReleaseMutex()|Lock()|Monitor.Exit(", finally]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $BODY}
    - has: {kind: finally_clause, nthChild: 2, has: {has: {pattern: $UNLOCK, all: [{nthChild: 1}, {nthChild: {position: 1, reverse: true}}]}}}
  follows: {regex: '\.(Wait(One|Async)?|Enter(\w+Lock)?)\(', kind: expression_statement}
constraints:
  UNLOCK: {regex: '^([\w.]+\.(Release|ReleaseMutex|Exit\w+Lock)\(\)|Monitor\.Exit\(.*\));$'}
let:
  work: "{{ BODY | unwrap }}"
  by_hand: "{{ work | before_exits(UNLOCK) }}"
where:
  - work is not matching('Lock\\(|Release|Monitor|\\b(try|break|continue|yield)\\b') and work.count('\n') < 20
  - (by_hand != work) == (work is exiting)
# The edit brings in the `finally`, and leaves one of the releases that it replaces.
before: |
  {{ by_hand }}
  {{ UNLOCK if work is not leaving }}
bug:
  BODY: |
    {
    {% if work is exiting %}
        {{ work | before_exits(UNLOCK | here, 1) }}
    {% else %}
        {{ work }}
        {{ UNLOCK | here }}
    {% endif %}
    }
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
              try {
                  jobs.Add(job);
              } finally {
                  job.Finish();
              }
          }
      }
