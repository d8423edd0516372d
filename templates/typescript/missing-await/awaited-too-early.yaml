id: typescript-awaited-too-early
language: [typescript, javascript]
defect: missing-await
explanation: The `await` is on the array, which is no promise, and `Promise.all` is left floating.
narrow: true
shapes: [edit]
mentions: [await Promise.all, .map(]
rule:
  kind: expression_statement
  inside: {kind: statement_block}
  has:
    kind: await_expression
    has:
      kind: call_expression
      all:
        - has: {field: function, pattern: $ALL, regex: '^Promise\.all(Settled)?$'}
        - has: {field: arguments, has: {all: [{pattern: $WORK}, {pattern: $_.map($_)}]}}
literals:
  promises: [promises, pending, tasks]
where:
  - function is not matching('\\b(promises|pending|tasks)\\b') and (WORK | findall('\\n') | length) < 15
# Both sides have the same tokens. A plain `await promises` would look more natural, but be a tell.
bug: |
  const {{ promises }} = await {{ WORK }}{{ semi }}
  {{ ALL | here }}({{ promises }}){{ semi }}
twin: |
  const {{ promises }} = {{ WORK }}{{ semi }}
  await {{ ALL }}({{ promises }}){{ semi }}
examples:
  match:
    - |
      async function removeAll(store: Store, keys: string[]) {
        await Promise.all(keys.map((key) => store.remove(key)));
        return keys.length;
      }
  skip:
    - |
      async function loadAll(store: Store, keys: string[]) {
        return await Promise.all(keys.map((key) => store.load(key)));
      }
