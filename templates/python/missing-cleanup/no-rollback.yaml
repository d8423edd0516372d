id: python-no-rollback
language: python
defect: missing-cleanup
explanation: The failed transaction is not rolled back, so the session is unusable or keeps its changes when it is next used.
narrow: true
quiet: true
omission: true
mentions: [".rollback()", "except", ".commit()|.flush()"]
rule:
  kind: expression_statement
  has: {any: [{pattern: $SESSION.rollback()}, {pattern: await $SESSION.rollback()}]}
  inside:
    pattern: $HANDLING
    has: {nthChild: 2}
    inside: {kind: except_clause, inside: {has: {field: body, regex: '\.(commit|flush)\(\)'}, not: {has: {kind: finally_clause}}}}
where:
  - HANDLING | findall('(?i)roll(?:ing|ed)? ?back') | length == 1
  # A session that ends here, or with the error, is rolled back by its closing.
  - HANDLING is not matching('\\braise\\b|\\babort\\(')
  - function is not matching('(?i)\\bwith .*session|session\\.(close|remove)\\(')
  # So is one that may belong to a request or a task, unless it is used again first.
  - >-
    SESSION is not matching('^(db\\.|db_)?session$|^(db|conn|connection)$|^(request|g|self)\\.')
    or below is matching('^(\\n(?!\\s*return\\b).*)*?\\n.*\\b(' ~ SESSION | literally ~ '\\.|continue\\b|query\\b)')
bug: ""
examples:
  match:
    - |
      def rename(shelf, title):
          try:
              shelf.title = title
              db.session.commit()
          except IntegrityError:
              db.session.rollback()
              flash("That title is taken")
          return db.session.query(Shelf).all()
  skip:
    - |
      def rename(shelf, title):
          with Session() as session:
              try:
                  session.merge(shelf).title = title
                  session.commit()
              except IntegrityError:
                  session.rollback()
                  flash("That title is taken")
    - |
      def remove(self, shelf):
          try:
              self.session.delete(shelf)
              self.session.commit()
          except Exception:
              self.session.rollback()
              raise
    - |
      def rename(shelf, title):
          try:
              shelf.title = title
              db.session.commit()
          except IntegrityError:
              db.session.rollback()
              return redirect("/shelves")
