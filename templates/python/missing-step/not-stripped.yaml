id: python-not-stripped
language: python
defect: missing-step
explanation: An item of a typed list, a name from a form or the text of a file keeps the white space around it, and so differs from the same text without.
narrow: true
quiet: true
omission: true
mentions: [".strip()", ".split(\",|.split(',|.split(\";|.split(';|.split(\":|.split(':|.split(\"=|.split('=|.partition(|request.form|request.POST|request.data|readline()|read_text(|.read()"]
utils:
  plain-list: {pattern: "[$TEXT.strip() for $TEXT in $ITEMS]"}
rule:
  any:
    - matches: plain-list
    - pattern: $TEXT.strip()
      not:
        inside:
          any:
            - {kind: list_comprehension, not: {has: {kind: if_clause}}}
            - {kind: if_clause}
            - {kind: not_operator}
            - {kind: boolean_operator}
            - {kind: conditional_expression}
            - {kind: if_statement}
            - {kind: attribute, regex: '\.(split|splitlines|strip)$'}
            - {kind: argument_list, inside: {regex: '^(int|float|len|bool|print|[\w.]*(loads|format_html|log\w*\.\w+))\('}}
let:
  text: "{{ TEXT | literally }}"
where:
  - >-
    function is matching('\\bfor ' ~ text ~ ' in .*\\.split\\(["\'][,;]["\']\\)|\\w, ' ~ text ~ ' = .*\\.(split|partition)\\(["\'][,;:=]["\']')
    or TEXT is matching('request\\.(form|POST|data).*(name|mail|token|code|url)|\\.(readline|read_text|read)\\(\\)$')
  # Nothing else strips it, and no bare alias is left.
  - above is not matching('(?i)(strip|trim)\\w* = $|' ~ text ~ ' = .*strip\\(|(#|""").*(strip|trim|whitespace)')
  - ITEMS or below is not matching('^(, \\w+\\.strip\\(\\))?\\n') or above is not matching(' = (\\w+\\.strip\\(\\), )?$') or TEXT is not matching('^\\w+$')
  # Nor are its parts stripped later.
  - below is not matching('(?s)\\bfor (\\w+) in .*\\b\\1\\.(split|partition)\\(.*\\.strip\\(')
  # A parser skips the white space around a whole document.
  - TEXT is not matching('read\\w*\\(\\)$') or below is not matching('^(.*\\n){0,3}.*loads\\(')
bug: "{{ ITEMS or TEXT }}"
examples:
  match:
    - |
      def labels(text):
          return [label.strip() for label in text.split(",")]
    - |
      def token(path):
          return {"Authorization": "Bearer " + path.read_text().strip()}
  skip:
    - |
      def ports(text):
          return [int(port.strip()) for port in text.split(",")]
    - |
      def payload(attribute):
          return decode(attribute.split(":")[1].strip())
    - |
      def badges(text):
          return "".join(format_html("<b>{}</b>", tag.strip()) for tag in text.split(","))
    - |
      def pairs(text):
          items = [item.strip() for item in text.split(",")]
          for pair in items:
              yield pair.split("=")[0].strip()
    - |
      def settings(path):
          text = path.read_text().strip()
          return json.loads(text)
