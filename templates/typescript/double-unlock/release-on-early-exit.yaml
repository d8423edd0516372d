id: typescript-release-on-early-exit
language: [typescript, javascript]
defect: double-unlock
explanation: The early exit releases the lock, and `finally` releases it again, from under its next holder.
narrow: true
mentions: [.release(|.unlock(, finally]
rule:
  kind: try_statement
  all:
    - has: {field: finalizer, has: {has: {pattern: $RELEASE, regex: '^(await )?[\w.#]*(?i:lock|mutex|sem|client|conn)\w*\.(release|unlock)\(\);?$'}}}
    - has:
        field: body
        has:
          kind: if_statement
          nthChild: 1
          pattern: $GUARD
          precedes: {regex: \w}
          not: {has: {field: alternative, regex: .}}
          all:
            - has: {field: condition, pattern: $TEST}
            - has:
                field: consequence
                has: {nthChild: 1, pattern: $EXIT, any: [{kind: return_statement}, {kind: throw_statement}]}
let:
  rest: "{{ MATCH | remove(GUARD) }}"
where:
  # The twin's guard stands above `try`, where nothing may fail.
  - GUARD is not naming('await') and GUARD.endswith('\n}')
before: "{{ rest }}"
bug:
  GUARD: |
    if {{ TEST }} {
        {{ RELEASE | here }}
        {{ EXIT }}
    }
twin: |
  if {{ TEST }} {
      {{ RELEASE }}
      {{ EXIT }}
  }
  {{ rest }}
examples:
  match:
    - |
      async function take(queue: Queue) {
        await queue.mutex.acquire();
        try {
          if (queue.closed) {
            return undefined;
          }
          return await queue.store.shift();
        } finally {
          queue.mutex.release();
        }
      }
  skip:
    # The function that `acquire` returns usually does nothing the second time.
    - |
      async function take(queue: Queue) {
        const release = await queue.mutex.acquire();
        try {
          if (queue.closed) {
            return undefined;
          }
          return await queue.store.shift();
        } finally {
          release();
        }
      }
