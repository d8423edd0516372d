id: python-release-after-timeout
language: python
defect: double-unlock
explanation: >-
  The `try` starts above the acquire, so after a timeout its `finally` releases a lock that another thread holds and
  will release again.
narrow: true
shapes: [edit]
mentions: ["_lock:|.lock:| lock:|rlock:|mutex:|LOCK:", "with "]
rule:
  kind: with_statement
  regex: ^with
  all:
    - has: {kind: with_clause, pattern: $LOCK, regex: '(?i)^([\w.]*[._])?(r?lock|mutex)$'}
    - has: {field: body, pattern: $BODY}
    - not: {has: {kind: comment}}
literals:
  seconds: ["5", "10", "15", "20", "30", "60"]
  message:
    - timed out waiting for the lock
    - could not acquire the lock
    - lock not acquired in time
    - gave up waiting for the lock
    - the lock is still held
let:
  acquire: "{{ LOCK }}.acquire(timeout={{ seconds }})"
  give_up: raise TimeoutError({{ quote }}{{ message }}{{ quote }})
where:
  # Only a lock that the file itself makes is known to have acquire(timeout=...).
  - file is matching('\\b' ~ LOCK.split('.')[-1] ~ '(:.*)? = (_?threading\\.|_thread\\.)?(R?Lock|allocate_lock)\\(')
  - BODY is not matching('\\b(release|acquire|yield)\\b') and 0 < BODY.count('\n') < 14
before: |
  if {{ acquire }}:
  {% if BODY is matching('\\b(return|raise|continue|break)\\b') %}
      try:
          {{ BODY }}
      finally:
          {{ LOCK }}.release()
  {% else %}
      {{ BODY }}
      {{ LOCK }}.release()
  {% endif %}
  else:
      raise TimeoutError
bug: |
  try:
      {{ ('if not ' ~ acquire ~ ':') | here }}
          {{ give_up }}
      {{ BODY }}
  finally:
      {{ (LOCK ~ '.release()') | here }}
twin: |
  if not {{ acquire }}:
      {{ give_up }}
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
              handlers[name] = handler
              order.append(name)
  skip:
    - |
      def register(lock, name, handler):
          with lock:
              handlers[name] = handler
              order.append(name)
