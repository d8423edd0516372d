id: python-unawaited-asyncio-call
language: python
defect: missing-await
explanation: A coroutine from asyncio is created but never awaited, so it never runs.
narrow: true
mentions: ["await asyncio.|.drain()|.wait_closed()", async def]
rule:
  kind: await
  has:
    kind: call
    pattern: $CALL
    # Calls that any reader knows to be coroutines. gather() is not one: it starts its tasks anyway.
    has:
      field: function
      regex: '^(asyncio\.(sleep|wait|wait_for|to_thread|open_connection|create_subprocess_\w+)|[\w.]*writer\.(drain|wait_closed))$'
  inside:
    any: [{kind: expression_statement}, {kind: assignment}]
where:
  # Often nothing depends on a bare yield to the loop.
  - CALL is not matching('sleep\\(0(\\.0)?\\)')
bug: "{{ CALL }}"
examples:
  match:
    - |
      async def poll(client, interval):
          while not await client.ready():
              await asyncio.sleep(interval)
  skip:
    - |
      async def pump(queue):
          queue.flush()
          await asyncio.sleep(0)
    - |
      async def stop(tasks):
          await asyncio.gather(*tasks)
