id: python-write-leaves-lock
language: python
defect: missing-lock
explanation: The `with` block ends one statement earlier than the lock used to, so shared state is changed unguarded.
narrow: true
shapes: [edit]
mentions: ["lock:|Lock:|LOCK:|mutex:|cond:|condition:", "with "]
rule:
  kind: with_statement
  regex: ^with
  all:
    - has: {kind: with_clause, pattern: $LOCK, regex: '(?i)^([\w.]*[._])?(r?lock|mutex|cond|condition)$'}
    - has:
        field: body
        pattern: $BODY
        has:
          nthChild: {position: 1, reverse: true}
          pattern: $WRITE
          follows: {regex: .}
          any:
            - regex: '^del (self\.|cls\.|_)[\w.]+\[.*\]$'
            - regex: '^(self\.|cls\.|_)[\w.]+(\[.*\])? [-+]?= .*$'
            - regex: '^(self\.|cls\.|_)[\w.]+\.(add|append|clear|discard|pop|remove|update|notify|notify_all)\(.*\)$'
let:
  locked: "{{ BODY | remove(WRITE) }}"
where:
  - "'#' not in MATCH and BODY.count('\n') < 14 and BODY is not matching('\\\\b(yield|acquire|release)\\\\b')"
  # The block works on other shared state too, which the write must keep in step with.
  - locked is matching('\\b(self\\.|cls\\.|_)\\w')
  # A plain name is shared only if it is declared so.
  - WRITE is not matching('^_\\w+ [-+]?= ') or 'global ' in above
before: |
  {{ LOCK }}.acquire()
  {% if locked is matching('\\b(return|raise|assert|continue|break)\\b') %}
  try:
      {{ BODY }}
  finally:
      {{ LOCK }}.release()
  {% else %}
  {{ BODY }}
  {{ LOCK }}.release()
  {% endif %}
bug: |
  with {{ LOCK }}:
      {{ locked }}
  {{ WRITE | here }}
examples:
  match:
    - |
      def add(self, key, value):
          with self._lock:
              self._values[key] = value
              self._size += len(value)
  skip:
    - |
      def add(self, key, value):
          with self._lock:
              self._values[key] = value
              log.debug("stored %s", key)
