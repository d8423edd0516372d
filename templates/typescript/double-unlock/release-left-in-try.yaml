id: typescript-release-left-in-try
language: [typescript, javascript]
defect: double-unlock
explanation: The lock is released at the end of `try` and again in `finally`, from under its next holder.
narrow: true
shapes: [addition, commit]
mentions: [.release(|.unlock(, finally]
rule:
  kind: try_statement
  all:
    - has: {field: body, has: {nthChild: {position: 1, reverse: true}, pattern: $LAST}}
    # The function that some `acquire` methods return does nothing the second time, so only methods count.
    - has:
        field: finalizer
        has: {has: {pattern: $RELEASE, regex: '^(await )?[\w.#]*(?i:lock|mutex|sem|client|conn)\w*\.(release|unlock)\(\);?$'}}
let:
  value: "{{ LAST | sub('^return |;$', '') if LAST is matching('^return ') else '' }}"
where:
  - LAST is not matching('^(//|/\\*|throw\\b|return;?$)') and (value or LAST is not naming('return'))
  - "'(' not in value or function is not naming('result')"
bug:
  LAST: |
    {% if '(' in value %}
    const result = {{ value }}{{ semi }}
    {{ RELEASE | here }}
    return result{{ semi }}
    {% elif value %}
    {{ RELEASE | here }}
    {{ LAST }}
    {% else %}
    {{ LAST }}
    {{ RELEASE | here }}
    {% endif %}
examples:
  match:
    - |
      async function append(log: Log, line: string) {
        await log.mutex.acquire();
        try {
          const size = await log.file.size();
          await log.file.write(line, size);
        } finally {
          log.mutex.release();
        }
      }
    - |
      async function count(pool: Pool) {
        const client = await pool.connect();
        try {
          return await client.query("SELECT count(*) FROM jobs");
        } finally {
          client.release();
        }
      }
  skip:
    - |
      async function append(log: Log, line: string) {
        const release = await log.mutex.acquire();
        try {
          await log.file.write(line);
        } finally {
          release();
        }
      }
