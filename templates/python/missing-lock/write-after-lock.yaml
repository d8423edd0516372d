id: python-write-after-lock
language: python
defect: missing-lock
explanation: Shared state is read under the lock but written after its release, so another thread can get in between.
narrow: true
mentions: ["lock:|Lock:|mutex:|cond:|condition:", "with ", self.]
rule:
  kind: with_statement
  regex: ^with
  all:
    - has: {kind: with_clause, pattern: $LOCK, regex: '^[\w.]*([lL]ock|mutex|cond|condition)$'}
    - has: {field: body, pattern: $BODY, has: {matches: closing-write}}
  # If work on locals comes next, the edit narrows the lock. Otherwise it tidies acquire() and release() away.
  any:
    - precedes: {pattern: $NEXT, not: {regex: '\bself\b|\b(with|await|yield|def)\b|#|@'}}
    - kind: with_statement
utils:
  # The block's last statement, or the last before a return of plain locals.
  closing-write:
    pattern: $WRITE
    any: [{kind: expression_statement}, {kind: delete_statement}]
    not:
      precedes: {not: {kind: return_statement, regex: '^return( [\w, ]+)?$'}}
let:
  locked: "{{ BODY | upto(WRITE) | trim }}"
  ending: "{{ BODY | after(WRITE) }}"
  state: >-
    {{ WRITE | findall('^(?:del )?(self\\.\\w+)(?:(?:\\[.*\\])?(?: [-+]?= |$)|\\.(?:add|append|clear|pop|remove)\\()') | join }}
where:
  # The locked code reads what the write changes, so the race can be seen in this function.
  - state and locked is matching((state | literally) ~ '\\b(?! = |\\[.*\\] = |\\.(pop|add|append|discard)\\()')
  - "'#' not in MATCH"
  # `before` releases by hand, which an early exit or a failed assertion would skip.
  - locked is not matching('\\b(return|raise|assert|yield|continue|break)\\b')
before:
  MATCH: |
    {% if NEXT %}
    {{ MATCH }}
        {{ NEXT }}
    {% else %}
    {{ LOCK }}.acquire()
    {{ locked }}
    {{ WRITE }}
    {{ LOCK }}.release()
    {{ ending }}
    {% endif %}
  NEXT: ""
bug: |
  with {{ LOCK }}:
      {{ locked }}
  {{ WRITE | here }}
  {{ ending }}
examples:
  match:
    - |
      def drain(self):
          with self._lock:
              events = list(self._events)
              self._events.clear()
          return events
    - |
      def next_id(self):
          with self._lock:
              number = self._next
              self._next += 1
              return number
  skip:
    - |
      def flush(self):
          with self._lock:
              self._file.flush()
              self._flushed = True
