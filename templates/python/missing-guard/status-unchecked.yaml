id: python-status-unchecked
language: python
defect: missing-guard
explanation: The response's status is not checked, so an error page is taken for the content.
narrow: true
quiet: true
omission: true
mentions: [".raise_for_status()|.ok:|.status_code != 200|.status_code >= 400", "requests.|httpx.|session.|client."]
rule:
  any:
    - {kind: expression_statement, has: {pattern: $RESPONSE.raise_for_status()}}
    - kind: if_statement
      all:
        - has: {field: condition, any: [{pattern: not $RESPONSE.ok}, {pattern: $RESPONSE.status_code != 200}, {pattern: $RESPONSE.status_code >= 400}]}
        - has: {field: consequence, pattern: $BODY}
        - not: {has: {any: [{kind: elif_clause}, {kind: else_clause}]}}
needed_by: '\b{{ RESPONSE | literally }}\.(json\(|text\b|content\b|iter_\w+\(|raw\b)'
where:
  - not BODY or BODY is leaving
  # The request is made in view, by no wrapper that may check it, and nothing else looks at how it went.
  - above is matching('(requests|httpx|session|client)\\.(get|post|put|request)\\(') and above is matching('(?<!, )\\b' ~ RESPONSE | literally ~ ' = | as ' ~ RESPONSE | literally)
  # The function would fail in the same way a few lines on.
  - below is not matching('^(.*\\n){1,4}\\s*(raise |except( Exception.*)?:)')
  - (above ~ below) is not matching('\\b' ~ RESPONSE | literally ~ '\\.(status_code|ok|raise_for_status)\\b')
  - not unused and BODY is not matching('raise (?!Exception|RuntimeError|ValueError)') or (BODY and file.count(BODY.partition('(')[0]) > 1)
bug: ""
examples:
  match:
    - |
      def cover(url, path):
          response = requests.get(url, timeout=5)
          response.raise_for_status()
          path.write_bytes(response.content)
  skip:
    - |
      def cover(response, path):
          response.raise_for_status()
          path.write_bytes(response.content)
