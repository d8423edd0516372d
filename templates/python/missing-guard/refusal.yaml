id: python-refusal
language: python
defect: missing-guard
explanation: A case that must be refused is let through, although the change's other code, its tests or its documentation expect the refusal.
narrow: true
omission: true
mentions: ["if ", "raise |return|continue"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, pattern: $TEST}
    - has: {field: consequence, pattern: $BODY, has: {regex: '^(raise|return|continue)\b'}}
    - not: {has: {any: [{kind: elif_clause}, {kind: else_clause}]}}
where:
  - rest.strip() and MATCH.count('\n') < 8
  - >-
    (unused and TEST is naming(unused[0]))
    or (BODY is matching('\\braise \\w|Forbidden|BadRequest|NotFound|NotAllowed|[eE]rror\\w*\\(|\\b4\\d\\d\\b') and (
    (TEST | length > 14 and elsewhere is matching('if ' ~ TEST | literally ~ ':'))
    or BODY | findall('["\']([A-Za-z][\\w ]{14,})') | select('in', tests) | list
    or BODY | findall('raise (\\w+Error)') | select('in', above | findall('(?s)[Rr]aises?:?\\s+`*(\\w+)')) | reject('in', below) | list))
  - BODY is leaving
  # These mostly guard against what cannot happen.
  - MATCH is not matching('isinstance|Assertion|NotImplemented|TYPE_CHECKING')
  # In a short function the gap would be glaring.
  - function.count('\n') - MATCH.count('\n') > 6 or not unused
  # A protocol dictates the parameters of its method, and these errors are for a caller's misuse.
  - not unused or (name is not matching('^__(?!init__|call__)\\w+__$') and BODY is not matching('raise (Runtime|Type)Error'))
bug: ""
examples:
  match:
    - |
      def delete(project, force):
          if project.checks and not force:
              raise Conflict("the project still has checks")
          for member in project.members:
              member.notify("deleted")
          project.channels.clear()
          project.delete()
          return project.id
    - |
      def pause(request, check):
          if check.owner != request.user:
              return HttpResponseForbidden()
          check.pause()
      def resume(request, check):
          if check.owner != request.user:
              return HttpResponseForbidden()
          check.resume()
  skip:
    - |
      def delete(project):
          if project.checks:
              raise Conflict("the project still has checks")
          project.delete()
    - |
      def __get__(self, instance, owner):
          if instance is not None:
              raise RuntimeError("read it from the class")
          if self.shared is None:
              self.shared = owner()
              self.shared.connect()
              self.shared.warm_up()
          self.reads += 1
          return self.shared
