id: typescript-ignored-write-failure
language: [typescript, javascript]
defect: swallowed-error
explanation: An empty `catch` drops the failure of a write, so the caller believes that the data is stored.
narrow: true
shapes: [addition, commit]
mentions: [write|save|commit|insert|persist|rename|upload|store, "await "]
rule:
  kind: expression_statement
  inside: {kind: statement_block}
  has:
    kind: await_expression
    has: {kind: call_expression, has: {field: function, regex: '(^|\.)(write|save|commit|insert|persist|rename|upload|store)([A-Z]\w*)?$'}}
  not: {inside: {kind: try_statement, stopBy: end}}
where:
  # A cache or a log may fairly be written on a best-effort basis.
  - function is not matching('(?i)cache|\\blog|Log\\b|telemetry|metric|debug|stream|writer|std(out|err)|best.effort|\\btry[A-Z]')
  - (MATCH | findall('\\n') | length) < 5
bug: |
  try {
      {{ MATCH }}
  {{ '} catch {}' | here }}
examples:
  match:
    - |
      async function rename(users: Users, id: string, name: string) {
        const user = await users.load(id);
        await users.save({ ...user, name });
        return name;
      }
  skip:
    - |
      async function remember(cache: Cache, page: Page) {
        await cache.write(page.url, page.body);
      }
