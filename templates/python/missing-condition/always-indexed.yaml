id: python-always-indexed
language: python
defect: missing-condition
explanation: An element is read even when the list is too short or the key is not there.
narrow: true
omission: true
mentions: ["if ", "[0]|[1]|[2]|[-1]|\" in |' in "]
rule:
  kind: if_statement
  all:
    - has:
        field: condition
        any:
          - {kind: identifier, pattern: $VALUE}
          - pattern: len($VALUE) > $_
          - pattern: len($VALUE) >= $_
          - pattern: $KEY in $VALUE
    - has: {field: consequence, pattern: $BODY}
    - not: {has: {any: [{kind: elif_clause}, {kind: else_clause}, {kind: comment}]}}
constraints:
  KEY: {kind: string}
  VALUE: {regex: '^[\w.]+$'}
let:
  value: '(?<![\w.]){{ VALUE | literally }}'
where:
  - MATCH.count('\n') < 3 and BODY is not exiting and BODY is not leaving and 'try:' not in above
  - BODY is matching('^.*' ~ value ~ '\\[' ~ (KEY | literally or '-?\\d') ~ '\\](?! =)')
  # The reader must be able to see that it may be missing.
  - >-
    above is matching(value ~ ' = .*(findall|xpath|select|filter|\\[.* for |\\[\\]\\n)') or ('len(' in MATCH and above is matching(value ~ ' = .*split\\('))
    if not KEY else VALUE is matching('(?i)(GET|POST|META|args|form|headers|params|cookies|session|environ|spec|options)$')
    or (above ~ below) is matching('if ["\']\\w+["\'] in ' ~ value ~ ':')
bug: "{{ BODY }}"
examples:
  match:
    - |
      def listing(request, checks):
          if "tag" in request.GET:
              checks = checks.filter(tag=request.GET["tag"])
          return render(checks)
    - |
      def address(text):
          parts = text.split(":")
          port = 80
          if len(parts) > 1:
              port = int(parts[1])
          return parts[0], port
  skip:
    - |
      def fill(info, track):
          if "title" in track:
              info.title = track["title"]
