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
  regex: '^(await )?[\w.]+\.rollback\(\)$'
  inside:
    pattern: $HANDLING
    has: {nthChild: 2}
    inside: {kind: except_clause, inside: {has: {field: body, regex: '\.(commit|flush)\(\)'}, not: {has: {kind: finally_clause}}}}
where:
  - HANDLING | findall('(?i)roll(?:ing|ed)? ?back') | length == 1
  # A session that ends here is rolled back by its closing.
  - function is not matching('(?i)\\bwith .*session|session\\.(close|remove)\\(')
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
