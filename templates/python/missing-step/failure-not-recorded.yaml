id: python-failure-not-recorded
language: python
defect: missing-step
explanation: The work fails, and its status never says so.
narrow: true
quiet: true
omission: true
mentions: ["except", "FAIL|ERROR|\"failed\"|'failed'|\"error\"|'error'", "status = |state = "]
rule:
  kind: expression_statement
  regex: '^[\w.]+\.\w*(status|state) = ([\w.]*(FAIL|ERROR)\w*|["''](failed|error)["''])$'
  inside: {kind: block, has: {nthChild: 2}, inside: {kind: except_clause}}
where:
  # The other outcome is recorded in view, and nothing else records this one.
  - function | findall(MATCH.partition(' = ')[0] | literally ~ ' = ') | length > 1
  - (above ~ below) is not matching(MATCH.partition(' = ')[2] | literally)
bug: ""
examples:
  match:
    - |
      def export(job):
          job.status = Status.RUNNING
          try:
              write_archive(job)
              job.status = Status.DONE
          except OSError:
              log.exception("export %s", job.id)
              job.status = Status.FAILED
          job.save()
  skip:
    - |
      def export(job):
          job.status = Status.FAILED
          try:
              write_archive(job)
          except OSError:
              log.exception("export %s", job.id)
              job.status = Status.FAILED
