id: python-refusal
language: python
defect: missing-guard
explanation: A case that must be refused is let through, although the change's other code, its tests or its documentation expect the refusal.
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
  # Without a setting the work fails anyway, and a cache only saves time.
  - TEST is not matching('(?i)settings\\.|cache|debug|testing')
  # That another function makes the same check shows a habit. Only an answer to a client shows a need.
  - unused or BODY is not matching('\\braise (Value|Type|Runtime|Key)?(Error|Exception)\\b') or elsewhere is not matching('if ' ~ TEST | literally ~ ':')
  # The function fails either way.
  - rest is not matching('^(\\s*\\w+ = .*)?\\s*raise ')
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
    - |
      def call(number):
          if not settings.PHONE_ACCOUNT:
              raise SendError("calls are off")
          dial(settings.PHONE_ACCOUNT, number)
      def text(number):
          if not settings.PHONE_ACCOUNT:
              raise SendError("texts are off")
          send(settings.PHONE_ACCOUNT, number)
    - |
      def read(self):
          if self.stream.closed:
              raise RuntimeError("closed")
          return self.stream.read()
      def peek(self):
          if self.stream.closed:
              raise RuntimeError("closed")
          return self.stream.peek()
    - |
      def fail(reply):
          if "unknown user" in reply.text:
              raise SendError("no such recipient")
          raise SendError(reply.code)
      def fail_again(reply):
          if "unknown user" in reply.text:
              raise SendError("no such recipient")
          raise SendError(reply.code)
