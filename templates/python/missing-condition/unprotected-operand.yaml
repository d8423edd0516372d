id: python-unprotected-operand
language: python
defect: missing-condition
explanation: The condition reads from a value without first testing that it is there, so it raises.
# Not narrow: whether the value is ever missing depends on the callers, so it takes a test to show a bug.
omission: true
mentions: [" and | or "]
rule:
  inside: {kind: boolean_operator, pattern: $BOTH}
  any:
    - pattern: $VALUE is not None
    - pattern: $VALUE is None
    - pattern: not $VALUE
    - pattern: len($VALUE) > $_
    - pattern: len($VALUE) >= $_
    - pattern: len($VALUE) < $_
    - pattern: $KEY in $VALUE
    - pattern: $KEY not in $VALUE
    - {pattern: $VALUE, any: [{kind: identifier}, {kind: attribute}]}
constraints:
  VALUE: {regex: '^[\w.]+$'}
needed_by: >-
  \A\s+{{ 'or' if MATCH is matching('^not | is None| not in | < ') else 'and' }}\s((?! and | or ).)*?(?<![\w.]){{ VALUE | literally }}
  {%- if KEY %}\[{{ KEY | literally }}\]{% elif 'len(' in MATCH %}\[{% else %}(\.[a-z_]|\[| [<>]){% endif %}
let:
  value: '(?<![\w.]){{ VALUE | literally }}'
where:
  - >-
    KEY or 'len(' in MATCH or below is matching('^.*' ~ value ~ '\\[-?\\d')
    or above is matching(value ~ '(: [^=\\n]+)? ?= ?(None\\b|.*(\\.(first|last|fetchone|scalar)\\(\\)|, None\\))\\n)')
    or above is matching(value ~ ' = .*((?<!objects)\\.get\\([^,()]*\\)\\n|(match|search|_or_none|getenv|which)\\()')
    or above is matching(value ~ ': (Optional\\[|[\\w.\\[\\], ]+ \\| None)')
    or (' None' in MATCH and above is matching(value ~ ' = .*\\('))
    or (below ~ added) is matching(value ~ ' = None')
  - above is not matching('\\b(if|assert) (not )?' ~ value ~ '( is (not )?None)?:?\\n')
  # What another server's answer can lack, the diff cannot show.
  - function is not matching('\\b(resp|response)\\b|xpath|\\.json\\(\\)')
bug:
  BOTH: "{{ BOTH | remove(MATCH) }}"
examples:
  match:
    - |
      def is_admin(users, name):
          user = users.get(name)
          return user is not None and user.role == "admin"
    - |
      def is_comment(line):
          return line and line[0] == "#"
  skip:
    - |
      def has_hints(resp):
          data = resp.json()
          return len(data) >= 2 and data[1]
    - |
      def is_comment(line):
          return line and line.startswith("#")
    - |
      def is_secure(url):
          return url and url.startswith("https:")
      def is_local(url):
          return url and url.startswith("/")
