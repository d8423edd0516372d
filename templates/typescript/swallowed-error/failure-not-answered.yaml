id: typescript-failure-not-answered
language: [typescript, javascript]
defect: swallowed-error
explanation: Nothing catches the failure, so the caller gets an exception, or a client a 500, in place of the answer meant for it.
narrow: true
quiet: true
omission: true
mentions: [catch, ".left(|Exception(|badRequest(|notFound(|unauthorized(|.status(4|.code(4|.sendStatus(4|.throw(4|status = 4|status: 4|ok: false|success: false"]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $TRIED}
    - has: {field: handler, pattern: $CATCH}
    - not: {has: {field: finalizer, regex: .}}
    - not: {inside: {kind: try_statement, stopBy: end}}
let:
  # Imports and outer variables that only this code uses.
  orphans: >-
    {% for word in CATCH | findall('(?<![\\w.])[A-Za-z_]\\w*(?=[(.])|\\b[A-Z_]{5,}\\b') %}{% set use = '(?<![\\w./-])' ~ word ~ '\\b' %}{{
    word if file | findall(use) | length == CATCH | findall(use) | length + 1 and word is not matching('^(e|err|error|console)$')
    }}{% endfor %}
where:
  - >-
    CATCH is matching('return \\w+\\.left\\(|(NotFound|BadRequest|Conflict|Unauthorized|Forbidden)Exception\\(|\\b(badRequest|notFound|unauthorized)\\(|'
    ~ '\\b(status|sendStatus|code|throw)(\\(| = |: )4\\d\\d|\\b(ok|success): false')
  # What comes from outside makes it fail: a bad token or document, a remote host, or a row that nothing has looked up yet.
  - >-
    TRIED is matching('\\.verify(Async)?\\(|JSON\\.parse\\((?!JSON)|await (fetch|axios)\\b')
    or (above ~ TRIED).count('await ') == 1 and TRIED is matching('await [\\w.]+\\.(delete|\\w+OrThrow|\\w+OrFail)\\(')
    and CATCH is matching('(?i)found|invalid|exist|\\b404')
  # The program writes its own settings.
  - TRIED is not matching('(?i)(config|settings?|storage)\\.(find|get)')
  - not orphans and TRIED.count('\n') < 30 and above is not matching('let \\w+[^=\\n]*\\s*$') and not (TRIED is leaving and rest.strip())
bug: >-
  {{ TRIED | unwrap | sub('\\b(await|parse|verify)\\b', '\\1' | here) }}
examples:
  match:
    - |
      async function removeNote(req: Request, res: Response) {
        try {
          await db.note.delete({ where: { id: req.params.id } });
          res.sendStatus(204);
        } catch {
          res.sendStatus(404);
        }
      }
    - |
      function whoIs(ctx: Context) {
        try {
          ctx.body = jwt.verify(ctx.query.token, secret);
        } catch {
          ctx.throw(401);
        }
      }
  skip:
    - |
      async function removeNote(req: Request, res: Response) {
        const note = await notes.findOwned(req.params.id);
        try {
          await notes.delete(note);
        } catch {
          res.sendStatus(404);
        }
      }
    - |
      async function theme(res: Response) {
        try {
          res.json(await db.setting.findFirstOrThrow());
        } catch {
          res.sendStatus(404);
        }
      }
