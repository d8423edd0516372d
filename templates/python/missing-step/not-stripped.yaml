id: python-not-stripped
language: python
defect: missing-step
explanation: An item of a typed list, a name from a form or the text of a file keeps the white space around it, and so differs from the same text without.
narrow: true
quiet: true
omission: true
mentions: [".strip()", ".split(\",|.split(',|.split(\";|.split(';|.split(\":|.split(':|.split(\"=|.split('=|.partition(|request.form|request.POST|readline()|read_text(|.read()"]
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
            - {kind: argument_list, inside: {regex: '^(int|float|len|bool|print|[\w.]*(loads|log\w*\.\w+))\('}}
let:
  text: "{{ TEXT | literally }}"
where:
  - >-
    function is matching('\\bfor ' ~ text ~ ' in .*\\.split\\(["\'][,;]["\']\\)|\\w, ' ~ text ~ ' = .*\\.(split|partition)\\(["\'][,;:=]["\']')
    or TEXT is matching('\\.split\\(["\'][,:]["\'].*1\\]$|request\\.(form|POST).*(name|mail|token|code|url)|\\.(readline|read_text|read)\\(\\)$')
  # Nothing else strips it, and no bare alias is left.
  - above is not matching('(?i)(strip|trim)\\w* = $|' ~ text ~ ' = .*strip\\(|(#|""").*(strip|trim|whitespace)')
  - ITEMS or below is not matching('^(, \\w+\\.strip\\(\\))?\\n') or above is not matching(' = (\\w+\\.strip\\(\\), )?$') or TEXT is not matching('^\\w+$')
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
