id: javascript-misplaced-optional-call
language: javascript
defect: null-check
explanation: The `?.` guards the method and not the object, so a missing object throws a TypeError.
shapes: [edit]
mentions:
  - .close(|.destroy(|.abort(|.end(|.stop(|.cancel(|.dispose(|.kill(|.clear(|.disconnect(|.emit(|.push(
rule:
  kind: if_statement
  all:
    - has: {field: condition, has: {pattern: $VALUE}}
    - not: {has: {field: alternative, regex: .}}
    - not: {inside: {kind: else_clause}}
    - has:
        field: consequence
        any:
          - matches: call
          - {kind: statement_block, has: {matches: call, all: [{nthChild: 1}, {nthChild: {position: 1, reverse: true}}]}}
utils:
  call:
    kind: expression_statement
    has: {pattern: $VALUE.$METHOD($$$ARGUMENTS)}
constraints:
  VALUE: {regex: '^[\w.#]+$'}
  # Methods that act, which an object of the kind always has.
  METHOD: {regex: '^(close|destroy|abort|end|stop|cancel|dispose|kill|clear|disconnect|emit|push)$'}
where:
  - "'\\n' not in ARGUMENTS and '//' not in MATCH"
  # `?.` lets false through, so the twin would throw.
  - file is not matching((VALUE | literally) ~ ' = (false|0|.*&&)')
bug: "{{ VALUE }}.{{ METHOD }}?.({{ ARGUMENTS }}){{ semi }}"
twin: "{{ VALUE }}?.{{ METHOD }}({{ ARGUMENTS }}){{ semi }}"
examples:
  match:
    - |
      function hangUp(call) {
        if (call.socket) {
          call.socket.destroy();
        }
        call.state = "ended";
      }
  skip:
    - |
      function hangUp(call) {
        if (call.socket) {
          call.socket.destroy();
          call.socket = null;
        }
      }
    - |
      function hangUp(call, connected) {
        const socket = connected && call.socket;
        if (socket) socket.destroy();
      }
