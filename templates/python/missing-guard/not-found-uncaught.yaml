id: python-not-found-uncaught
language: python
defect: missing-guard
explanation: Nothing handles a row that is missing or already there, so the user gets a crash in place of a refusal.
narrow: true
quiet: true
omission: true
mentions: ["DoesNotExist|NoResultFound|IntegrityError", "except ", ".get(|one()|.create(|.save(|.commit(|.flush("]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $BODY, not: {has: {nthChild: 4}}}
    - has: {kind: except_clause, pattern: $HANDLER}
    - not: {has: {any: [{kind: else_clause}, {kind: finally_clause}, {kind: except_clause, follows: {kind: except_clause}}]}}
    - not: {inside: {stopBy: end, kind: try_statement}}
let:
  error: "{{ HANDLER.partition('\n')[0] | findall('\\\\w*DoesNotExist|NoResultFound|IntegrityError') | first | default('') }}"
where:
  - error and BODY.count('\n') < 6 and BODY is not naming('raise')
  - BODY is matching('\\.(create|save|commit|flush)\\(' if error == 'IntegrityError' else '\\.get\\(\\s*\\w+=|[._]one\\(\\)')
  # The handler answers whoever asked. One that creates the row, looks again or takes a default, is on the main path.
  - >-
    HANDLER is matching('Http\\w+|HTTPException|Response\\(|NotFound\\(|ValidationError\\(|\\b(abort|flash|redirect|add_error|render)\\(|messages\\.|\\b40\\d\\b|\\bcontinue\\b|return f?["\']')
    or (HANDLER is matching('return (None|False)$') and (above ~ BODY) is matching('request|token|username|email'))
  - HANDLER is not matching('\\b(create|save|objects\\.get)\\(|\\b500\\b')
  # No import is left unused.
  - error == 'DoesNotExist' or file | findall('\\b' ~ error ~ '\\b') | length != 2
bug: "{{ BODY }}"
examples:
  match:
    - |
      def unsubscribe(request, code):
          try:
              member = Member.objects.get(code=code)
          except Member.DoesNotExist:
              return HttpResponseNotFound()
          member.unsubscribe()
          return redirect("goodbye")
    - |
      def add_label(db, title):
          db.add(Label(title=title))
          try:
              db.commit()
          except IntegrityError:
              raise HTTPException(409, "That title is taken")
          return {"title": title}
  skip:
    - |
      def profile(user):
          try:
              return Profile.objects.get(user=user)
          except Profile.DoesNotExist:
              return Profile.objects.create(user=user)
