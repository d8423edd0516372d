id: python-release-after-timeout
language: python
defect: double-unlock
explanation: >-
  The `try` starts above the acquire, so after a timeout its `finally` releases a lock that another thread holds and
  will release again.
narrow: true
shapes: [edit]
mentions: ["_lock:|.lock:| lock:|rlock:|mutex:|LOCK:|.acquire()", "with |finally:"]
rule:
  has: {field: body, pattern: $BODY}
  not: {has: {any: [{kind: comment}, {kind: except_clause}]}}
  any:
    - {kind: with_statement, regex: ^with, has: {kind: with_clause, pattern: $LOCK}}
    - kind: try_statement
      has: {kind: finally_clause, has: {kind: block, regex: '^.*$', has: {has: {pattern: $LOCK.release()}}}}
      follows: {pattern: $ACQUIRE, has: {pattern: $LOCK.acquire()}}
constraints:
  LOCK: {regex: '(?i)^([\w.]*[._])?(r?lock|mutex)$'}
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
  - BODY is not matching('\\b(release|acquire|yield)\\b') and BODY.count('\n') < 14
before:
  ACQUIRE: ""
  MATCH: |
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
bug:
  ACQUIRE: ""
  MATCH: |
    try:
        {{ ('if not ' ~ acquire ~ ':') | here }}
            {{ give_up }}
        {{ BODY }}
    finally:
        {{ (LOCK ~ '.release()') | here }}
twin:
  ACQUIRE: ""
  MATCH: |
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
    - |
      lock = threading.Lock()

      def take(name):
          lock.acquire()
          try:
              return handlers.pop(name)
          finally:
              lock.release()
  skip:
    - |
      def register(lock, name, handler):
          with lock:
              handlers[name] = handler
              order.append(name)
