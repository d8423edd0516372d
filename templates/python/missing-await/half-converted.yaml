id: python-half-converted-to-async
language: python
defect: missing-await
explanation: A call that is awaited elsewhere in the function is not awaited here, so this one never runs.
narrow: true
mentions: [async def, "await "]
rule:
  kind: await
  all:
    - has: {kind: call, pattern: $CALL, has: {field: function, pattern: $CALLEE, regex: '^[\w.]+$'}}
    - inside: {any: [{kind: expression_statement}, {kind: assignment}]}
    - inside: {stopBy: end, kind: function_definition, pattern: $FUNCTION}
where:
  # The evidence that it is a coroutine.
  - (above ~ below) is matching('await ' ~ (CALLEE | literally) ~ '\\(')
  # These start their work without being awaited.
  - CALLEE is not matching('executor|submit|task|future|thread|gather') and 'sleep(0)' not in CALL
  # `before` is the function with every await taken out, so it must make sense as plain code.
  - FUNCTION is not matching('(?is)^async def (__a|\\w*async|a[a-z]+_?\\(.*\\.a(get|close)).*|.(async|await[^ ]|anyio|trio|aio|coro|future)')
  - FUNCTION is not matching('await (?![\\w.]+\\()')
before:
  FUNCTION: >-
    {{ FUNCTION | sub('^async |\\bawait ', '') }}
bug: "{{ CALL | here }}"
examples:
  match:
    - |
      async def greet(self, peer):
          await self.send(peer, HELLO)
          reply = await self.receive(peer)
          await self.send(peer, reply.nonce)
  skip:
    - |
      async def greet(self, peer):
          await self.send(peer, HELLO)
          await self.flush()
    - |
      async def save(self, loop):
          await loop.run_in_executor(None, self.write)
          await loop.run_in_executor(None, self.sync)
