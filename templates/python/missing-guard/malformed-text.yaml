id: python-malformed-text
language: python
defect: missing-guard
explanation: Text from a request is parsed with nothing to handle a malformed one, so that raises.
narrow: true
quiet: true
omission: true
mentions: ["except ValueError|except (ValueError|ValueError):|ValueError) as|DecodeError|ParserError|.isdigit()|.isnumeric()|.isdecimal()", "int(|float(|loads(|.json()|UUID(|ip_address(|ip_network(|b64decode(|strptime(|fromisoformat(|parse(", "request.|response.|resp."]
rule:
  not: {inside: {stopBy: end, kind: try_statement}}
  any:
    - kind: try_statement
      all:
        - has: {field: body, pattern: $BODY, not: {has: {nthChild: 4}}}
        - has: {kind: except_clause, pattern: $HANDLER, regex: '^.*(ValueError|DecodeError|ParserError)'}
        - not: {has: {any: [{kind: else_clause}, {kind: finally_clause}, {kind: except_clause, follows: {kind: except_clause}}]}}
    - kind: if_statement
      not: {has: {any: [{kind: elif_clause}, {kind: else_clause}]}}
      all:
        - has: {field: condition, pattern: $TEXT.$TEST(), regex: 'is(digit|numeric|decimal)\(\)$'}
        - has: {field: consequence, pattern: $BODY}
let:
  parsed: "{{ (BODY | findall('\\\\b(?:int|float|loads|UUID|ip_address|b64decode|strptime|fromisoformat|parser\\\\.parse)\\\\(([\\\\w.]+)') or [''])[0] }}"
where:
  - BODY is not naming('raise') and BODY.count('\n') < 5
  # One error in place of another changes little.
  - HANDLER is not naming('raise') or HANDLER is matching('Http404|HTTPException')
  - not TEXT or ('int(' ~ TEXT ~ ')') in BODY
  # A call that only tests its argument would be left with no purpose.
  - BODY is not matching('^[\\w.]*(int|float|UUID|ip_address|ip_network|loads|strptime)\\(')
  # The text comes straight from the other end of a connection.
  - >-
    parsed is matching('^(self\\.)?request\\.(GET|POST|body|args|form|values|data|headers|META|cookies|query_params)')
    or (parsed and above is matching('\\b' ~ parsed | literally ~ ' = (self\\.)?(request|resp|response)\\.(GET|POST|body|args|form|values|data|headers|META|cookies|query_params)'))
    or BODY is matching('\\brequest\\.json\\(\\)')
  - HANDLER is not matching('^.*(Request|HTTP|OS)(Exception|Error)')
  # A default that is overwritten at once would give the gap away.
  - above is not matching('\\n\\s*' ~ BODY.partition(' = ')[0] | literally ~ '(:.*| = .*)? = .*\\n\\s*$')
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
      def ports(port_setting):
          for entry in port_setting.split(","):
              try:
                  yield int(entry)
              except ValueError:
                  continue
    - |
      def answer(request, daemon):
          for reply in daemon.ask(request.body):
              try:
                  yield json.loads(reply)
              except ValueError:
                  break
