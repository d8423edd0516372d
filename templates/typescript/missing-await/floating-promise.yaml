id: typescript-floating-promise
language: [typescript, javascript]
defect: missing-await
explanation: The promise is left floating, so the next step runs before it is done and its failure is not caught.
narrow: true
shapes: [addition, commit]
mentions:
  - await sleep(|await delay(|await wait(|await new Promise|await Promise.all|await fs|await writeFile(|await mkdir(|await rename(|.acquire(
rule:
  kind: expression_statement
  has: {kind: await_expression, pattern: $AWAIT, has: {pattern: $PROMISE}}
  any:
    - precedes: {not: {kind: comment}, regex: \w}
    - inside: {inside: {any: [{kind: while_statement}, {kind: for_statement}]}}
constraints:
  # Only calls that any reader knows to give a promise.
  PROMISE:
    regex: '^((sleep|delay)\(|new Promise.*setTimeout|Promise\.all\(|(fs\w*\.(promises\.)?)?(writeFile|mkdir|rename|copyFile)\(|[\w.#]+\.acquire\()'
where:
  # What follows must depend on it, in a function that still looks asynchronous.
  - (above ~ below) is naming('await')
  - PROMISE is not matching('^(sleep|delay|new )') or above is matching('\\b(while|for) \\(')
  - above is not matching('(?i)//.*\\bawait.*\\s*$')
bug:
  AWAIT: "{{ PROMISE }}"
examples:
  match:
    - |
      async function save(folder: string, text: string) {
        await mkdir(folder, { recursive: true });
        await writeFile(`${folder}/notes.txt`, text);
      }
  skip:
    - |
      async function save(notes: Notes) {
        await notes.touch();
        await notes.flush();
      }
