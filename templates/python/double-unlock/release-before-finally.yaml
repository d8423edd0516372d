id: python-release-before-finally
language: python
defect: double-unlock
explanation: The lock is released inside the `try`, and again by its `finally`.
narrow: true
mentions: [".release()", "finally:", ".acquire("]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $BODY}
    - has: {kind: finally_clause, has: {kind: block, regex: '^.*$', has: {has: {pattern: $LOCK.release()}}}}
    - not: {has: {any: [{kind: except_clause}, {kind: comment}]}}
let:
  release: "{{ LOCK }}.release()"
where:
  - LOCK ~ '.acquire(' in above
  # Releasing a semaphore or a lock file twice need not fail.
  - LOCK is matching('(?i)^self$|(^|[._])(r?lock|mutex|cond|condition|cv)$') and file is matching('\\b(R?Lock|Condition|allocate_lock)\\(|logging.Handler')
  - >-
    BODY is not matching('\\b(release|acquire|def|yield|continue|break|finally)\\b|: (return|raise)\\b')
  - BODY.count('\n') < 20 and BODY is matching('\\n[ \t]*(return|raise)\\b')
before: |
  {{ BODY | before_exits(release) }}
  {% if BODY is not leaving %}
  {{ release }}
  {% endif %}
bug:
  BODY: |
    {{ BODY | before_exits(release | here, 1) }}
examples:
  match:
    - |
      lock = threading.Lock()

      def register(name, handler):
          lock.acquire()
          try:
              if name in handlers:
                  raise KeyError(name)
              handlers[name] = handler
          finally:
              lock.release()
  skip:
    - |
      slots = threading.Semaphore(4)

      def download(url):
          slots.acquire()
          try:
              save(fetch(url))
          finally:
              slots.release()
