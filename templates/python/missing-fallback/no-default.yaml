id: python-no-default
language: python
defect: missing-fallback
explanation: With no default, a missing value is None, and the code that uses it raises.
# Not narrow: whether the value is ever missing depends on the callers, so it takes a test to show a bug.
omission: true
mentions: [".get(| or "]
rule:
  all:
    - any:
        - pattern: $MAPPING.get($KEY, $DEFAULT)
        - {pattern: $VALUE or $DEFAULT, not: {inside: {any: [{kind: parenthesized_expression}, {kind: boolean_operator}]}}}
        - {kind: parenthesized_expression, has: {pattern: $VALUE or $DEFAULT}}
    - any:
        - inside: {kind: assignment, field: right, has: {field: left, kind: identifier, pattern: $TARGET}}
        - not: {inside: {kind: assignment}}
constraints:
  DEFAULT: {not: {any: [{kind: none}, {kind: keyword_argument}]}}
needed_by: '{% if TARGET %}(?<![\w."'']){{ TARGET }}\b(?!=){% else %}\A{% endif %}'
let:
  before_use: "{{ between if TARGET else above }}"
  after_use: "{{ below[between | length + TARGET | length:] }}"
where:
  - >-
    after_use is matching('^(\\.[a-z_]|\\[| ([-+*/<>]|[<>]=) )')
    or before_use is matching('( in |\\b(int|float|len|list|set|sorted|enumerate|join|loads)\\(|[^%] [-+*/<>] |\\*\\*)$')
  # The diff must show that the value can be missing. Most other defaults are only a habit.
  - >-
    (MAPPING or VALUE) is matching('(?i)(environ|headers|\\bmeta|\\.GET|\\.args|cookies|\\})(\\.get\\([^,()]*\\))?$')
    or MAPPING and DEFAULT == KEY
    or not MAPPING and above is matching('\\b' ~ VALUE | literally ~ '((: [^=\\n]+)? ?= ?None\\b|: Optional\\[|: [\\w.\\[\\], ]+ \\| None)')
  - VALUE != TARGET or MAPPING or not TARGET
  - MAPPING is not matching('(?i)(requests|httpx|curl|client|session|http)$')
  - not MAPPING or above is not matching(KEY | literally ~ ' (not )?in ')
bug: "{% if MAPPING %}{{ MAPPING }}.get({{ KEY }}){% else %}{{ VALUE }}{% endif %}"
examples:
  match:
    - |
      def is_image(answer):
          return answer.headers.get("content-type", "").startswith("image/")
    - |
      def city(address=None):
          known = address or {}
          return known.get("city")
  skip:
    - |
      def tags(payload):
          return [tag.lower() for tag in payload.get("tags", [])]
    - |
      def is_draft(payload):
          draft = payload.get("draft", False)
          return "draft" if draft else "final"
    - |
      def boards(url, params):
          answer = requests.get(url, params)
          return answer.json()
