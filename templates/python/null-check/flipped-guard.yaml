id: python-flipped-guard
language: python
defect: null-check
explanation: The new guard clause does not negate the old test, so it turns real values away and lets None through to be used.
narrow: true
shapes: [edit]
mentions: [" is None:"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, all: [{pattern: $TEST}, {pattern: $VALUE is None}]}
    - not: {has: {any: [{kind: comment}, {kind: elif_clause}, {kind: else_clause}]}}
    - has: {field: consequence, pattern: $EXIT, has: {nthChild: 1, regex: ^(return|raise|continue)\b}}
    - inside: {kind: block, pattern: $BLOCK}
    - not: {follows: {kind: comment}}
constraints:
  VALUE: {regex: '^[\w.]+$'}
let:
  rest: "{{ BLOCK | after(MATCH) }}"
where:
  - rest is matching('(?<![\\w.])' ~ VALUE | literally ~ '(\\._?[a-z]|\\[|\\()') and rest.count('\n') < 12
before:
  BLOCK: |
    {{ BLOCK | upto(MATCH) }}if {{ VALUE }} != None:
        {{ rest }}
    else:
        {{ EXIT }}
bug:
  TEST: "{{ TEST | negate }}"
examples:
  match:
    - |
      def send(self, data):
          if self._socket is None:
              raise ConnectionError("not connected")
          self._socket.sendall(data)
  skip:
    - |
      def send(self, data):
          if self._socket is None:
              raise ConnectionError("not connected")
          self._pending.append(data)
