id: python-lock-kept-on-exit
language: python
defect: missing-cleanup
explanation: The `try` starts below an early exit, so that path leaves with the lock still held.
narrow: true
mentions: ["_lock:|.lock:| lock:|rlock:|mutex:|cond:|condition:|LOCK:", "with ", "return|raise"]
rule:
  kind: with_statement
  regex: ^with
  all:
    - has: {kind: with_clause, pattern: $LOCK, regex: '(?i)^([\w.]*[._])?(r?lock|mutex|cond|condition)$'}
    - not: {has: {kind: comment}}
    - has:
        field: body
        pattern: $BODY
        has:
          kind: if_statement
          pattern: $GUARD
          not: {has: {field: alternative, regex: .}}
          has:
            field: consequence
            has: {nthChild: {position: 1, reverse: true}, any: [{kind: return_statement}, {kind: raise_statement}]}
let:
  rest: "{{ BODY | after(GUARD) }}"
where:
  # Only a lock that the file itself makes is known to have acquire().
  - file is matching('\\b' ~ LOCK.split('.')[-1] ~ '(:.*)? = (_?threading\\.|_thread\\.)?(R?Lock|Condition|allocate_lock)\\(')
  - >-
    BODY is not matching('\\b(release|acquire|def|yield|continue|break|finally)\\b|: (return|raise)\\b')
  - rest and BODY.count('\n') < 20
before: |
  {{ LOCK }}.acquire()
  {{ BODY | sub('(?m)^([ \t]*)return (.*[(\\[].*[)\\]])$', '\\1result = \\2\n\\1return result') | sub('(?m)^([ \t]*)(?=(return|raise)\\b)', '\\1' ~ LOCK ~ '.release()\n\\1') }}
  {% if BODY is not matching('(?m)^(return|raise)\\b|^(else|except.*):\\n\\s+(return|raise)\\b.*\\Z') %}
  {{ LOCK }}.release()
  {% endif %}
bug: |
  {{ LOCK }}.acquire()
  {{ BODY | upto(GUARD) }}{{ GUARD | here }}
  try:
      {{ rest }}
  finally:
      {{ LOCK }}.release()
twin: |
  {{ LOCK }}.acquire()
  try:
      {{ BODY }}
  finally:
      {{ LOCK }}.release()
examples:
  match:
    - |
      lock = threading.Lock()

      def register(name, handler):
          with lock:
              if name in handlers:
                  raise KeyError(name)
              handlers[name] = handler
  skip:
    - |
      def register(lock, name, handler):
          with lock:
              if name in handlers:
                  raise KeyError(name)
              handlers[name] = handler
