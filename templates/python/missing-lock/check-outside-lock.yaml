id: python-check-outside-lock
language: python
defect: missing-lock
explanation: Shared state is tested before the lock is taken, so two callers can both pass the test and both act on it.
narrow: true
mentions: ["lock:|Lock:|mutex:|cond:|condition:", "with ", "if "]
rule:
  kind: with_statement
  all:
    - has: {kind: with_clause, pattern: $LOCK, regex: '^[\w.]*([lL]ock|mutex|cond|condition)$'}
    - has:
        field: body
        pattern: $BODY
        has:
          nthChild: 1
          kind: if_statement
          pattern: $GUARD
          all:
            - has: {field: condition, pattern: $TEST}
            - not: {has: {field: alternative, regex: .}}
            - has:
                field: consequence
                pattern: $EXIT
                has: {nthChild: 1, any: [{kind: return_statement}, {kind: raise_statement}]}
let:
  rest: "{{ BODY | after(GUARD) }}"
  opening: "{{ MATCH.split('\n')[0] }}"
  state: >-
    {{ TEST | findall('\\bself\\.\\w+\\b(?!\\()') | map('literally') | join('|') }}
where:
  - TEST is not matching('\\b(and|or)\\b|:=|\\n')
  # The locked code changes what the test read, so the race can be seen in this function.
  - state and rest is matching('(?m)del (' ~ state ~ ')\\[|(' ~ state ~ ')((\\[.*\\])? [-+]?= |\\.(add|append|pop|popleft|remove)\\()')
  # Doing no more than setting a flag twice is harmless.
  - rest is not matching('\\A[\\w.]+ = (True|False|None)\\Z')
  # Handing back what is already there is a short cut that people take without a lock on purpose.
  - EXIT is not matching('^return self\\.')
  # If the state is tested again under the lock, the first test may be a fair short cut.
  - rest is not matching('\\b(if|while) .*(' ~ state ~ ')\\b') and TEST not in above
  # Without an await between the test and the act, a free asyncio lock lets nobody in.
  - not MATCH.startswith('async') or 'await ' in rest
  - "'#' not in MATCH.partition(GUARD.split('\n')[0])[0] ~ GUARD"
before: |
  {{ opening }}
      if {{ TEST | negate }}:
          {{ rest }}
      else:
          {{ EXIT }}
bug: |
  {{ GUARD | here }}
  {{ opening }}
      {{ rest }}
examples:
  match:
    - |
      def register(self, name, handler):
          with self._lock:
              if name in self._handlers:
                  raise ValueError(name)
              self._handlers[name] = handler
  skip:
    - |
      def send(self, data):
          with self._lock:
              if self._closed:
                  return
              self._socket.sendall(data)
    - |
      def stop(self):
          with self._lock:
              if self._stopped:
                  return
              self._stopped = True
    - |
      def connect(self):
          with self._lock:
              if self._state == OPEN:
                  return None
              if self._state == NEW:
                  self._state = self._open()
    - |
      def peek(self, size):
          with self._lock:
              if len(self._buffer) >= size:
                  return self._buffer[:size]
              self._buffer += self._receive(size)
    - |
      async def register(self, name, handler):
          async with self._lock:
              if name in self._handlers:
                  raise ValueError(name)
              self._handlers[name] = handler
