id: python-dropped-reraise
language: python
defect: swallowed-error
explanation: The handler cleans up but does not raise again, so the caller carries on as if the work had succeeded.
narrow: true
mentions: ["except:|except BaseException|except Exception", "raise\n"]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $BODY}
    - has:
        kind: except_clause
        nthChild: 2
        regex: '^except( BaseException| Exception)?:\n'
        has:
          kind: block
          pattern: $HANDLING
          has: {nthChild: {position: 1, reverse: true}, regex: ^raise$, pattern: $RAISE}
    - not: {has: {nthChild: 3}}
let:
  undo: "{{ HANDLING.rpartition('\n')[0] }}"
where:
  # Undoing the work shows that it must not pass for done.
  - undo is matching('(?i)(close|unlink|remove|rmtree|rollback|abort|kill|terminate|cancel|discard|pop|release|cleanup)\\w*\\(|\\bdel ')
  - undo is not matching('#|\\b(raise|return)\\b') and MATCH.count('\n') < 25
before: "{{ BODY }}"
bug:
  HANDLING: |
    {% if undo is matching('\\Aif .*:(\\n[ \t].*)+\\Z') and undo is not matching('\\n\\s+\\w.*:\\n') %}
    {{ undo }}
        {{ RAISE | here }}
    {% else %}
    {{ undo | here }}
    {% endif %}
examples:
  match:
    - |
      def connect(address):
          sock = socket.socket()
          try:
              sock.connect(address)
          except BaseException:
              sock.close()
              raise
          return sock
  skip:
    - |
      def notify(listener, event):
          try:
              listener(event)
          except Exception:
              log.exception("listener failed")
              raise
