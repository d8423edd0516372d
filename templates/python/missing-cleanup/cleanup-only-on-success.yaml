id: python-cleanup-only-on-success
language: python
defect: missing-cleanup
explanation: The cleanup runs only if the work succeeds, so a failure leaves a temporary file, a lock, a process or a busy flag behind.
narrow: true
quiet: true
omission: true
mentions: ["finally:", "rmtree(|unlink(|os.remove(|release(|unlock(|terminate(|kill(|chdir(|.stop(|ing = False"]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $BODY}
    - has: {kind: finally_clause, pattern: $FINALLY, has: {kind: block, pattern: $CLEANUP}}
    - not: {has: {kind: else_clause}}
let:
  work: "{{ MATCH | upto(FINALLY) }}"
  step: '\b(rmtree|unlink|os\.remove|release|unlock|terminate|kill|chdir|stop)\(|\.\w+ing = False'
where:
  - CLEANUP is matching(step) and work is not matching(step) and CLEANUP.count('\n') < 6
  # The work runs to its end unless it fails, and can visibly fail.
  - BODY is not matching('\\b(return|continue|break|except|while True)\\b') and BODY.count('\n') < 25
  - BODY is matching('\\b(yield|raise|await|requests|subprocess|shutil)\\b|\\b(open|write\\w*|read\\w*|save|commit|execute|run\\w*|communicate|send\\w*|download\\w*|extract\\w*|convert\\w*)\\(')
  - function is not matching('TemporaryDirectory|(?i:#.*(always|even if|finally))')
bug: |
  {% if work is naming('except') %}{{ MATCH | put(FINALLY, FINALLY | replace('finally:', 'else:', 1)) }}{% else %}{{ BODY | here }}
  {{ CLEANUP | here }}{% endif %}
examples:
  match:
    - |
      def publish(report):
          folder = tempfile.mkdtemp()
          try:
              report.write(folder)
              upload(folder)
          finally:
              shutil.rmtree(folder)
    - |
      def publish(report, path):
          try:
              report.write(path)
              upload(path)
          except OSError:
              log.exception("cannot publish")
          finally:
              path.unlink()
  skip:
    - |
      def count(self):
          self.lock.acquire()
          try:
              self.total += 1
          finally:
              self.lock.release()
