id: python-never-saved
language: python
defect: missing-step
explanation: The object is changed and never saved, so the change is lost.
narrow: true
omission: true
mentions: [".save(|.commit()"]
rule:
  kind: expression_statement
  has: {any: [{pattern: $OBJECT.save($$$)}, {pattern: $OBJECT.commit()}]}
where:
  - above is matching(OBJECT | literally ~ '\\.(\\w+ [-+]?= |add\\(|delete\\(|execute\\(.*(?i:insert|update|delete)).*\\s*$')
  - below is not matching('\\.(a?save|commit)\\(|return ' ~ OBJECT | literally ~ '\\n') and OBJECT != 'super()'
  # The caller may save it through the object that it came from.
  - >-
    above | findall('\\b' ~ OBJECT | literally ~ ' = (?:[\\w.]+\\((?=\\w+\\)\\n)|(?=\\w+\\.\\w+\\n))(\\w+)')
    | select('in', below | findall('return (\\w+)(?:\\n|$)')) | list == []
  # That a new object is never saved would be glaring.
  - above is not matching('\\b' ~ OBJECT | literally ~ ' = [A-Z]\\w*\\(')
  # A function that commits in stages mostly has a caller that commits last.
  - >-
    '.commit()' not in above
bug: ""
examples:
  match:
    - |
      def pause(check):
          check.status = "paused"
          check.save()
          return redirect("details", check.code)
  skip:
    - |
      def pause(check):
          check.status = "paused"
          check.save()
          check.flips.clear()
          check.note = ""
          check.flush()
          session.commit()
    - |
      def register(email, zone):
          user = create_user(email)
          profile = Profile.objects.for_user(user)
          profile.zone = zone
          profile.save()
          return user
    - |
      def add(project, address):
          channel = Channel(project=project)
          channel.value = address
          channel.save()
          return redirect("channels")
    - |
      def merge(session, old, new):
          session.add(new)
          session.commit()
          session.delete(old)
          session.commit()
