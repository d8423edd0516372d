id: typescript-returned-past-catch
language: [typescript, javascript]
defect: missing-await
explanation: The promise is returned without `await`, so its rejection passes the `catch` by.
narrow: true
quiet: true
omission: true
mentions: [return await, catch]
rule:
  kind: await_expression
  has: {pattern: $PROMISE}
  inside:
    kind: return_statement
    inside:
      stopBy: {any: [{kind: arrow_function}, {kind: function_expression}, {kind: catch_clause}]}
      kind: statement_block
      inside: {kind: try_statement, field: body, has: {field: handler, pattern: $CATCH}, not: {has: {field: finalizer, regex: .}}}
where:
  - CATCH is not matching('^catch \\((\\w+)[^)]*\\) \\{\\s*throw \\1;?\\s*\\}')
bug: "{{ PROMISE }}"
examples:
  match:
    - |
      async function readNotes(path: string) {
        try {
          return await readFile(path, "utf8");
        } catch {
          return "";
        }
      }
  skip:
    - |
      async function readNotes(path: string) {
        try {
          check(path);
        } catch {
          return await readFile(FALLBACK, "utf8");
        }
      }
