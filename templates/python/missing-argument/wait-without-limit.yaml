id: python-wait-without-limit
language: python
defect: missing-argument
explanation: The answer is awaited without a time limit, so a stalled peer hangs the task.
narrow: true
quiet: true
omission: true
mentions: ["asyncio.wait_for("]
rule:
  pattern: asyncio.wait_for($WORK, $LIMIT)
  inside: {kind: await}
constraints:
  WORK: {regex: '^[\w.]*\b(open_connection|connect|communicate|recv|receive\w*|read\w*|drain|close|stop)\('}
where:
  - not (unused | select('in', LIMIT) | list) and file | findall('\\basyncio\\.') | length > 1
bug: "{{ WORK }}"
examples:
  match:
    - |
      async def greeting(host):
          reader, _ = await asyncio.open_connection(host, 25)
          return await asyncio.wait_for(reader.readline(), timeout=5)
  skip:
    - |
      async def pause(stopped):
          await asyncio.sleep(0)
          await asyncio.wait_for(stopped.wait(), timeout=5)
