id: typescript-read-outside-lock
language: [typescript, javascript]
defect: missing-lock
explanation: The value is read before the lock is taken, so two callers can both update from the same stale copy.
narrow: true
mentions: [.acquire(|.lock(, finally]
rule:
  kind: try_statement
  all:
    - pattern: try { $$$BODY } finally { $RELEASE }
    - has: {field: body, has: {nthChild: 1, pattern: $READ}}
    - follows: {pattern: $ACQUIRE, regex: '^(const \w+ = )?await [\w.#]*(?i:lock|mutex)\w*\.(acquire|lock)\(\);?$'}
constraints:
  READ: {regex: '^const \w+ = \(?await .*\.(get|read|load|find|fetch|count|list)\w*\(.*$'}
let:
  rest: "{{ BODY | after(READ) }}"
  local: "{{ READ.split()[1] }}"
  lock: "{{ ACQUIRE | sub('^.*await |\\\\.\\\\w+\\\\(\\\\);?$', '') }}"
where:
  # What was read must lead to a write under the same lock.
  - rest is naming(local) and rest is matching('await .*\\.(set|put|write|save|store|update|insert|append)\\w*\\(')
  - rest is not naming('return') or below is matching('^\\s*\\}')
  - ACQUIRE is not commented
before:
  ACQUIRE: ""
  MATCH: |
    {{ 'return' if rest is naming('return') else 'await' }} {{ lock }}.runExclusive(async () => {
        {{ BODY }}
    }){{ semi }}
bug:
  ACQUIRE: |
    {{ READ | here }}
    {{ ACQUIRE }}
  READ: ""
examples:
  match:
    - |
      async function deposit(bank: Bank, id: string, amount: number) {
        await bank.mutex.acquire();
        try {
          const balance = await bank.store.get(id);
          await bank.store.set(id, balance + amount);
        } finally {
          bank.mutex.release();
        }
      }
  skip:
    - |
      async function report(bank: Bank, id: string) {
        await bank.mutex.acquire();
        try {
          const balance = await bank.store.get(id);
          console.log(balance);
        } finally {
          bank.mutex.release();
        }
      }
