id: typescript-rethrown-only-in-debug
language: [typescript, javascript]
defect: swallowed-error
explanation: The `throw` stands inside the branch that logs, so without DEBUG a failed write passes for a success.
narrow: true
shapes: [edit]
mentions: [write|save|commit|insert|persist|rename|upload|store|mkdir|copy|send, "await "]
rule:
  kind: expression_statement
  inside: {kind: statement_block}
  has:
    kind: await_expression
    has:
      kind: call_expression
      has: {field: function, pattern: $CALLED, regex: '(^|\.)(write|save|commit|insert|persist|rename|upload|store|mkdir|copy|send)([A-Z]\w*)?$'}
  not: {inside: {kind: try_statement, stopBy: end}}
literals:
  error: [error, err]
let:
  log: "console.error({{ quote }}{{ CALLED.split('.')[-1] }} failed:{{ quote }}, {{ error }}){{ semi }}"
where:
  # Only code that runs on Node has `process`.
  - file is matching('\\bprocess\\.|(from |require\\().(node:|fs\\b|path\\b)')
  - function is not matching('\\b(err|error|console|process)\\b')
  - (MATCH | findall('\\n') | length) < 5
bug: |
  try {
      {{ MATCH }}
  } catch ({{ error }}) {
      {{ 'if (process.env.DEBUG) {' | here }}
          {{ log }}
          throw {{ error }}{{ semi }}
      {{ '}' | here }}
  }
twin: |
  try {
      {{ MATCH }}
  } catch ({{ error }}) {
      if (process.env.DEBUG) {
          {{ log }}
      }
      throw {{ error }}{{ semi }}
  }
examples:
  match:
    - |
      import { writeFile } from "node:fs/promises";

      async function publish(page: Page) {
        await writeFile(page.path, page.html);
        return page.path;
      }
  skip:
    - |
      async function publish(site: Site, page: Page) {
        await site.save(page);
      }
