id: typescript-error-without-status
language: [typescript, javascript]
defect: missing-argument
explanation: The answer to a request that failed has status 200, so a client takes it for a success.
narrow: true
quiet: true
omission: true
mentions: [".status(40|.status(422|.status(50|.code(40|.code(50|status: 40|status: 50|, 400)|, 404)|, 500)", ").send(|).json(|Response.json(|c.json(|c.text("]
rule:
  kind: call_expression
  any:
    - pattern: $REPLY.$SET($CODE).$SEND($BODY)
    - pattern: $REPLY.$SEND($BODY, $CODE)
constraints:
  CODE: {regex: '^(\{\s*status: )?(400|404|409|413|422|50\d)(,?\s*\})?$'}
  REPLY: {regex: '^(res|response|reply|c|(Next)?Response)$'}
  SEND: {regex: '^(send|json|text)$'}
where:
  # The body shows that it is a failure, and has no flag for the client to read in place of the status.
  - BODY is matching('(?i)error|invalid|not found|fail|missing|required|unknown|malformed|could not|cannot|must be|already')
  - BODY is not matching('(?i)\\b(success|ok|status|type|result)["\']?:') and '\n' not in BODY
bug: "{{ REPLY }}.{{ SEND }}({{ BODY }})"
examples:
  match:
    - |
      function show(req: Request, res: Response) {
        const note = notes.get(req.params.id);
        if (!note) {
          return res.status(404).send("Note not found");
        }
        return res.json(note);
      }
    - |
      async function POST(request: Request) {
        const { title } = await request.json();
        if (!title) {
          return Response.json({ error: "No title" }, { status: 400 });
        }
        return Response.json(await notes.create(title));
      }
  skip:
    - |
      function refuse(res: Response) {
        return res.status(400).json({ ok: false, error: "No title" });
      }
