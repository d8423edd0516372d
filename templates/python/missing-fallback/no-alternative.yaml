id: python-no-alternative
language: python
defect: missing-fallback
explanation: There is no result for a missing value, an empty list or a zero divisor, so the code raises.
# Not narrow: whether the value is ever missing depends on the callers, so it takes a test to show a bug.
omission: true
mentions: [" else "]
rule:
  kind: conditional_expression
  any:
    - pattern: $USE if $VALUE else $_
    - pattern: $USE if $VALUE is not None else $_
    - pattern: $USE if $VALUE > 0 else $_
    - pattern: $USE if len($VALUE) > $_ else $_
    - pattern: $_ if $VALUE is None else $USE
  not: {inside: {kind: parenthesized_expression}}
constraints:
  VALUE: {regex: '^[\w.]+$'}
let:
  value: '(?<![\w.]){{ VALUE | literally }}'
where:
  # The reader must be able to see that it may be missing.
  - >-
    USE is matching(value ~ '\\[-?\\d+\\]| [/%] (len\\()?' ~ value ~ '(?![\\w.])|\\b(max|min)\\(' ~ value ~ '\\)')
    or (USE is matching(value ~ '\\.[a-z_]|\\b(int|float|len)\\(' ~ value ~ '\\)') and (
    above is matching(value ~ '(: [^=\\n]+)? ?= ?(None\\b|.*(\\.(first|last|fetchone|scalar)\\(\\)|, None\\))\\n)')
    or above is matching(value ~ ' = .*((?<!objects)\\.get\\([^,()]*\\)\\n|(match|search|_or_none|getenv|which)\\()')
    or above is matching(value ~ ': (Optional\\[|[\\w.\\[\\], ]+ \\| None)')))
  - above is not matching('\\b(if|assert) (not )?' ~ value ~ '( is (not )?None)?:?\\n')
  - "'len(' in MATCH or above is not matching(value ~ ' = .*split\\\\([^)]')"
bug: "{{ USE }}"
examples:
  match:
    - |
      def share(done, total):
          return done / total if total else 0
    - |
      def year(text):
          found = re.search(YEAR, text)
          return found.group(0) if found else None
  skip:
    - |
      def label(user):
          return user.name if user else ""
