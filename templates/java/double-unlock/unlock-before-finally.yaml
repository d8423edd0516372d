id: java-unlock-before-finally
language: java
defect: double-unlock
explanation: The lock is released in the `try` and again in its `finally`, when it is no longer held.
narrow: true
mentions: [".unlock()", finally]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $BODY}
    - has: {kind: finally_clause, nthChild: 2, has: {has: {pattern: $UNLOCK, all: [{nthChild: 1}, {nthChild: {position: 1, reverse: true}}]}}}
  follows: {regex: '\.lock(Interruptibly)?\(\);$', kind: expression_statement}
constraints:
  UNLOCK: {regex: '^[\w.()]+\.unlock\(\);$'}
let:
  work: "{{ BODY | unwrap }}"
  by_hand: "{{ work | before_exits(UNLOCK) }}"
where:
  - work is not matching('(?i)lock\\(|\\b(try|break|continue)\\b') and work.count('\n') < 20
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
              try {
                  jobs.add(job);
              } finally {
                  job.finish();
              }
          }
      }
