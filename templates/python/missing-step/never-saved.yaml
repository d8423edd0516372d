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
