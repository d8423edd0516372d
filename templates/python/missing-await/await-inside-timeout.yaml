id: python-await-inside-timeout
language: python
defect: missing-await
explanation: The `await` stayed on the inner call, so wait_for() is never awaited and a coroutine is used as the result.
narrow: true
shapes: [edit]
mentions: [" = await ", async def]
rule:
  kind: assignment
  all:
    - has: {field: left, kind: identifier, pattern: $RESULT}
    - has:
        field: right
        kind: await
        pattern: $AWAIT
        has:
          kind: call
          pattern: $CALL
          # One short request to a peer, for which a timeout is a fair thing to add. A query may rightly take long.
          has:
            field: function
            regex: '^[\w.]*((client|session|http|redis|cache)\.(get|head|fetch)|[._](connect|open_connection|getaddrinfo|ping))$'
literals:
  seconds: ["10", "15", "20", "30", "60"]
where:
  - "'\n' not in CALL and 'await' not in CALL and 'timeout' not in function.lower()"
  - below is naming(RESULT)
  # wait_for() needs asyncio's own loop.
  - file is not matching('\\b(anyio|trio|twisted|curio)\\b')
imports:
  asyncio: import asyncio
bug:
  AWAIT: asyncio.wait_for(await {{ CALL }}, timeout={{ seconds }})
twin:
  AWAIT: await asyncio.wait_for({{ CALL }}, timeout={{ seconds }})
examples:
  match:
    - |
      import json

      async def fetch(client, url):
          response = await client.get(url)
          return response.json()
  skip:
    - |
      import json

      async def report(db, query):
          rows = await db.execute(query)
          return list(rows)
