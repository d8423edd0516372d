id: python-index-guard
language: python
defect: off-by-one
explanation: The length check lets through an index that equals the length, so the read after it is past the end.
narrow: true
mentions: ["len(", " > | >= | < | <= ", "["]
rule:
  kind: comparison_operator
  any:
    - {pattern: $INDEX >= len($ITEMS)}
    - {pattern: $INDEX < len($ITEMS)}
    - {pattern: len($ITEMS) > $INDEX}
    - {pattern: len($ITEMS) <= $INDEX}
  inside:
    stopBy: {not: {kind: boolean_operator}}
    any: [{kind: if_statement}, {kind: elif_clause}, {kind: conditional_expression}]
    pattern: $CHOICE
constraints:
  ITEMS: {regex: '^[\w.]+$'}
  INDEX: {regex: '^[\w.]+( ?\+ ?\d)?$'}
let:
  sign: "{{ MATCH | findall('[<>]=?') | first }}"
  # The code that the check protects: its own branch if it tests for room, and what follows an exit if for none.
  guarded: "{{ below.split('\n')[:6] | join('\n') if '=' in sign else CHOICE.split('\n')[:3] | join('\n') }}"
where:
  - guarded is matching('(?<![\\w.])' ~ (ITEMS ~ '[' ~ INDEX ~ ']') | literally) and 'IndexError:' not in function
  - "'=' not in sign or CHOICE is matching('\\\\A.*:\\\\n\\\\s+(return|raise|break|continue)\\\\b')"
  # Nobody writes `len(items) >= 0`.
  - INDEX != '0'
before: |
  {% if MATCH.startswith('len(') %}
  {{ INDEX }} {{ '<' if sign == '>' else '>=' }} len({{ ITEMS }})
  {% else %}
  {{ INDEX }} {{ '<=' if sign == '<' else '>' }} len({{ ITEMS }}) - 1
  {% endif %}
bug: "{{ MATCH | nudge }}"
examples:
  match:
    - |
      def item_at(items, index):
          if index < 0 or index >= len(items):
              return None
          return items[index]
    - |
      def port_of(parts):
          return int(parts[1]) if len(parts) > 1 else 80
  skip:
    - |
      def shorten(text, width):
          if len(text) > width:
              return text[:width]
          return text
