id: python-await-binds-late
language: python
defect: missing-await
explanation: Without brackets the `await` applies to the whole expression, so the coroutine itself is used as the result.
narrow: true
shapes: [edit]
mentions: [" = await ", async def]
rule:
  kind: expression_statement
  regex: ^.*$
  has: {pattern: $RESULT = await $CALL}
  precedes: {pattern: $NEXT, regex: ^.*$, any: [{kind: return_statement}, {kind: expression_statement}]}
  not: {follows: {kind: comment}}
constraints:
  RESULT: {kind: identifier}
  CALL: {kind: call}
let:
  use: (?<![\w.]){{ RESULT }}(?=\.[a-z]|\[)
where:
  # The variable is used once, first thing in the next statement, so it can be done without.
  - NEXT is matching('^(return|[\\w.]+ =) (\\w+\\()?' ~ use) and NEXT is not matching('\\b(await|for|lambda)\\b')
  - below | findall('\\b' ~ RESULT ~ '\\b') | length == 1 and below.split('\n')[0] == ''
bug:
  MATCH: ""
  NEXT: "{{ NEXT | sub(use, '<use>') | replace('<use>', 'await ' ~ CALL) | here }}"
twin:
  MATCH: ""
  NEXT: "{{ NEXT | sub(use, '<use>') | replace('<use>', '(await ' ~ CALL ~ ')') }}"
examples:
  match:
    - |
      async def fetch(client, url):
          response = await client.get(url)
          return response.json()
  skip:
    - |
      async def fetch(client, url):
          response = await client.get(url)
          response.raise_for_status()
          return response.json()
