id: python-prefix-length
language: python
defect: off-by-one
explanation: The slice is one character off the length of the prefix or suffix that was just tested for.
narrow: true
mentions: [".startswith(|.endswith(", ":]|[:-"]
rule:
  kind: subscript
  any: [{pattern: "$TEXT[$COUNT:]"}, {pattern: "$TEXT[:-$COUNT]"}]
  inside:
    stopBy: {kind: if_statement}
    kind: block
    pattern: $BODY
    inside:
      any: [{kind: if_statement}, {kind: elif_clause}]
      has: {field: condition, pattern: $TEXT.$TEST($AFFIX)}
constraints:
  COUNT: {kind: integer}
  TEST: {regex: ^(starts|ends)with$}
  AFFIX: {regex: '^b?["''][^\\"'']{2,12}["'']$'}
let:
  affix: "{{ AFFIX.lstrip('b')[1:-1] }}"
  side: "{{ 'prefix' if TEST == 'startswith' else 'suffix' }}"
  edge: "{{ affix[-1] if side == 'prefix' else affix[0] }}"
  # A space or slash left behind may be harmless, so there the slice takes one too many.
  wrong: "{{ affix | length + (1 if edge in ' /' or (edge.isalnum() and name | length is odd) else -1) }}"
where:
  - COUNT == affix | length | string and (side == 'suffix') == (':-' in MATCH)
  - BODY.partition(MATCH)[0] is not matching(TEXT | literally ~ ' = .*\\n')
# replace() also takes the affix out of the middle, which gives the edit its purpose.
before: "{{ TEXT }}.replace({{ AFFIX }}, {{ AFFIX[:-(affix | length + 1)] ~ AFFIX[-1] }})"
bug:
  COUNT: "{{ wrong }}"
examples:
  match:
    - |
      def bearer_token(header):
          if header.startswith("Bearer "):
              return header[7:]
          return None
  skip:
    - |
      def option_name(word):
          if word.startswith("--no-"):
              return word[2:]
          return None
