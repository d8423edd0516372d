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
  has: {kind: call_expression, pattern: $PROMISE}
  inside:
    kind: return_statement
    inside:
      stopBy: {any: [{kind: arrow_function}, {kind: function_expression}, {kind: catch_clause}]}
      kind: statement_block
      pattern: $TRIED
      inside: {kind: try_statement, field: body, has: {field: handler, pattern: $CATCH}, not: {has: {field: finalizer, regex: .}}}
where:
  # The call itself reads a file, a database or the network, and the handler gives a fallback.
  - PROMISE is matching('^(fs\\w*\\.|(readFile|readdir|stat|fetch)\\(|axios\\b|navigator\\.|(this\\.)?(prisma|db|redis|\\w*[cC]lient)\\.|\\w+\\.(json|text)\\(\\))')
  - CATCH is naming('return') and CATCH is not naming('throw')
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
    - |
      async function load(tries: number) {
        try {
          if (await stale()) return await load(tries - 1);
        } catch {
          return null;
        }
      }
    - |
      async function retry(request: Request) {
        try {
          await refresh();
          return await send(request);
        } catch (error) {
          signOut();
          throw error;
        }
      }
    - |
      async function finish(job: Job) {
        try {
          return await job.outcome;
        } catch {
          return null;
        }
      }
