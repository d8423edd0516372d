id: python-uncaught
language: python
defect: missing-guard
explanation: The call raises for malformed input, or for something that is missing or out of reach, and nothing handles that.
narrow: true
omission: true
mentions: ["except ", "ValueError|DoesNotExist|DecodeError|NoResultFound|StopIteration|FileNotFoundError|IndexError|BadSignature|ValidationError|RequestException"]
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
  # A call that only tests its argument would be left with no purpose.
  - BODY is not matching('^[\\w.]*(int|float|UUID|ip_address)\\(')
  # The reader must be able to see that it can raise.
  - >-
    (caught is matching('ValueError|DecodeError') and BODY is matching('\\b(int|float|loads|UUID|ip_address|b64decode)\\(|\\.json\\(\\)'))
    or ('DoesNotExist' in caught and BODY is matching('\\.(get|latest|earliest)\\('))
    or ('NoResultFound' in caught and BODY is matching('one\\(\\)'))
    or ('StopIteration' in caught and BODY is matching('\\bnext\\('))
    or ('FileNotFoundError' in caught and BODY is matching('\\b(open|remove|unlink|stat|read_text|read_bytes)\\('))
    or ('IndexError' in caught and BODY is matching('\\[-?\\d\\]'))
    or (caught is matching('BadSignature|ValidationError') and BODY is matching('unsign\\(|validate\\w*\\(|loads\\('))
    or ('RequestException' in caught and BODY is matching('\\b(get|post|request)\\('))
  # The function fails either way.
  - BODY is not naming('raise')
bug: "{{ BODY }}"
examples:
  match:
    - |
      def page(request):
          try:
              number = int(request.GET.get("page", "1"))
          except ValueError:
              number = 1
          return listing(number)
  skip:
    - |
      def published(entry):
          try:
              day = datetime.strptime(entry["createdAt"], "%Y-%m-%d")
          except ValueError:
              day = None
          return day
    - |
      def page(request):
          try:
              number = int(request.GET.get("page", "1"))
          except ValueError:
              raise BadPage("not a number")
          return listing(number)
    - |
      def page(request):
          try:
              number = requested_page(request)
          except ValueError:
              number = 1
          return listing(number)
