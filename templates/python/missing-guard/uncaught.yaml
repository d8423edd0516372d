id: python-uncaught
language: python
defect: missing-guard
explanation: The call raises for something that is invalid, missing or out of reach, and nothing handles that.
narrow: true
omission: true
mentions: ["except ", "DoesNotExist|NoResultFound|StopIteration|FileNotFoundError|BadSignature|ValidationError|RequestException"]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $BODY, not: {has: {nthChild: 3}}}
    - has: {kind: except_clause, pattern: $HANDLER}
    - not: {has: {any: [{kind: else_clause}, {kind: finally_clause}, {kind: except_clause, follows: {kind: except_clause}}]}}
    - not: {inside: {stopBy: end, kind: try_statement}}
let:
  caught: "{{ HANDLER.partition('\n')[0] }}"
where:
  # One error in place of another changes little.
  - HANDLER is not naming('raise') or HANDLER is matching('Http404|HTTPException')
  - BODY.count('\n') < 4
  # The reader must be able to see that it can raise.
  - >-
    ('DoesNotExist' in caught and BODY is matching('\\.(get|latest|earliest)\\('))
    or ('NoResultFound' in caught and BODY is matching('one\\(\\)'))
    or ('StopIteration' in caught and BODY is matching('\\bnext\\('))
    or ('FileNotFoundError' in caught and BODY is matching('\\b(open|remove|unlink|stat|read_text|read_bytes)\\('))
    or (caught is matching('BadSignature|ValidationError') and BODY is matching('unsign\\(|validate\\w*\\(|loads\\('))
    or ('RequestException' in caught and BODY is matching('\\b(get|post|request)\\('))
  # The function fails either way.
  - BODY is not naming('raise')
bug: "{{ BODY }}"
examples:
  match:
    - |
      def notes(path):
          try:
              text = path.read_text()
          except FileNotFoundError:
              text = ""
          return text.splitlines()
  skip:
    - |
      def published(entry):
          try:
              year = int(entry["year"])
          except ValueError:
              year = None
          return year
    - |
      def notes(path):
          try:
              text = path.read_text()
          except FileNotFoundError:
              raise NoNotes(path)
          return text.splitlines()
