id: typescript-work-before-try
language: [typescript, javascript]
defect: missing-cleanup
explanation: A step that can fail stands between the opening and the `try`, so its failure leaves the resource open.
mentions: [finally, close|Close|release|unlock|clearInterval|dispose|destroy|.end(|rm(|rmSync(|unlink]
rule:
  pattern: try { $$$BODY } finally { $CLEANUP }
  has: {field: body, has: {nthChild: 1, pattern: $FIRST}}
  follows: {pattern: $OPENING}
constraints:
  CLEANUP: {regex: '^(await )?([\w.#]+\.)?(close|release|releaseLock|unlock|clearInterval|dispose|destroy|end|rm|unlink)(Sync)?\(.*\);?$'}
  FIRST: {regex: '^(const|await|if)\b[^\n]*(await |Sync\()|^await |^if .*\s*(throw|return)\b'}
let:
  rest: "{{ BODY | after(FIRST) }}"
  resource: "{{ OPENING | findall('^(?:const (\\\\w+) = |await ([\\\\w.#]+)\\\\.(?:acquire|lock)\\\\()') | first | default([]) | join }}"
  local: "{{ FIRST | findall('^const (\\\\w+) = ') | join }}"
where:
  # Such a step is part of the opening, and may well stand above `try`.
  - FIRST is not matching('\\.(connect|open|start|begin|init)')
  - local or FIRST is not matching('^const')
  - resource and resource in CLEANUP and rest is matching('\\(')
# The edit turns a `let` into a `const`, or else adds the step.
before: |
  {% if local %}
  let {{ local }}{{ semi }}
  {% endif %}
  try {
      {% if local %}
      {{ BODY | sub('^const ', '') }}
      {% else %}
      {{ rest }}
      {% endif %}
  } finally {
      {{ CLEANUP }}
  }
bug: |
  {{ FIRST | here }}
  try {
      {{ rest }}
  } finally {
      {{ CLEANUP }}
  }
examples:
  match:
    - |
      async function readHeader(path: string) {
        const handle = await open(path);
        try {
          const bytes = await handle.readFile();
          return parseHeader(bytes);
        } finally {
          await handle.close();
        }
      }
  skip:
    - |
      async function ping(url: string) {
        const client = new Client(url);
        try {
          await client.connect();
          await client.ping();
        } finally {
          await client.end();
        }
      }
    - |
      async function readHeader(path: string) {
        const handle = await open(path);
        try {
          const offset = 16;
          return await handle.read({ offset });
        } finally {
          await handle.close();
        }
      }
