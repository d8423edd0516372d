id: python-release-inside-with
language: python
defect: double-unlock
explanation: The lock is released by hand on an early exit, and again as the `with` block ends.
narrow: true
mentions: ["_lock:|.lock:| lock:|rlock:|mutex:|cond:|condition:|LOCK:", "with ", "return|raise"]
rule:
  kind: with_statement
  all:
    - has: {kind: with_clause, pattern: $LOCK, regex: '(?i)^([\w.]*[._])?(r?lock|mutex|cond|condition)$'}
    - not: {has: {kind: comment}}
    - has:
        field: body
        pattern: $BODY
        has:
          any: [{kind: if_statement}, {kind: try_statement}]
          has:
            stopBy: end
            pattern: $EXIT
            any: [{kind: return_statement}, {kind: raise_statement}]
let:
  last: "{{ BODY.split('\n')[-1] }}"
where:
  # Releasing a semaphore or a lock file twice need not fail.
  - file is matching('\\b' ~ LOCK.split('.')[-1] ~ '(:.*)? = ([\\w.]+\\.)?(R?Lock|Condition|allocate_lock)\\(')
  - >-
    BODY is not matching('\\b(release|acquire|def|yield|continue|break|finally)\\b|: (return|raise)\\b')
  - BODY.count('\n') < 20 and above.split('\n')[-2].strip()[:1] != '#'
before: |
  {{ 'await ' if MATCH.startswith('async') }}{{ LOCK }}.acquire()
  {{ BODY | sub('(?m)^([ \t]*)return (.*[(\\[].*[)\\]])$', '\\1result = \\2\n\\1return result') | sub('(?m)^([ \t]*)(?=(return|raise)\\b)', '\\1' ~ LOCK ~ '.release()\n\\1') }}
  {% if BODY is not matching('(?m)^(return|raise)\\b|^(else|except.*):\\n\\s+(return|raise)\\b.*\\Z') %}
  {{ LOCK }}.release()
  {% endif %}
bug:
  EXIT: |
    {{ (LOCK ~ '.release()') | here }}
    {{ EXIT }}
examples:
  match:
    - |
      class Pool:
          def __init__(self):
              self._lock = threading.Lock()

          def take(self):
              with self._lock:
                  if not self._idle:
                      return None
                  self._busy += 1
                  return self._idle.pop()
  skip:
    - |
      class Pool:
          def __init__(self, path):
              self._lock = FileLock(path)

          def take(self):
              with self._lock:
                  if not self._idle:
                      return None
                  return self._idle.pop()
