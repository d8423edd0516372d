id: python-range-end
language: python
defect: off-by-one
explanation: The range ends one step from where the sequence does, so the loop misses an element or reads past the end.
narrow: true
mentions: [" in range(", "len("]
rule:
  kind: for_statement
  all:
    - has: {field: left, kind: identifier, pattern: $INDEX}
    - has:
        field: right
        all:
          - pattern: $CALL
          - any:
              - pattern: range(len($ITEMS))
              - pattern: range(len($ITEMS) - $SHORT)
              - pattern: range($FIRST, len($ITEMS))
              - pattern: range(len($ITEMS) - 1, -$DOWN, -1)
    - has: {field: body, pattern: $BODY}
    - not: {has: {any: [{kind: comment}, {kind: else_clause}]}}
constraints:
  SHORT: {regex: ^1$}
  DOWN: {regex: ^1$}
let:
  read: "{{ ITEMS | literally }}\\[{{ INDEX }}{{ ' ?\\\\+ ?1' if SHORT }}\\]"
where:
  - BODY is matching(read) and BODY is not matching('\\bcontinue\\b|IndexError') and below is not naming(INDEX)
  - FIRST != INDEX
  # A loop that passes over empty elements may well end on one.
  - SHORT or DOWN or BODY is not matching('\\bif \\w+:')
  # A loop that looks ahead has a reason to stop early.
  - SHORT or DOWN or BODY is not matching('\\b' ~ INDEX ~ ' ?\\+')
  - BODY is not assigning(INDEX) and BODY.count('\n') < 15
  # A forward `while` would see the length change, where range() does not.
  - DOWN or BODY is not matching('del ' ~ ITEMS | literally ~ '|' ~ ITEMS | literally ~ '\\.(pop|append|insert|remove)')
before: |
  {% if DOWN %}
  {{ INDEX }} = len({{ ITEMS }}) - 1
  while {{ INDEX }} >= 0:
      {{ BODY }}
      {{ INDEX }} -= 1
  {% else %}
  {{ INDEX }} = {{ FIRST or 0 }}
  while {{ INDEX }}{{ ' + 1' if SHORT }} < len({{ ITEMS }}):
      {{ BODY }}
      {{ INDEX }} += 1
  {% endif %}
bug:
  CALL: |
    {% if DOWN %}
    range(len({{ ITEMS }}), -1, -1)
    {% elif SHORT %}
    range(len({{ ITEMS }}))
    {% else %}
    range({{ FIRST ~ ', ' if FIRST }}len({{ ITEMS }}) - 1)
    {% endif %}
examples:
  match:
    - |
      def is_sorted(values):
          for i in range(len(values) - 1):
              if values[i] > values[i + 1]:
                  return False
          return True
    - |
      def drop_blank(lines):
          for i in range(len(lines) - 1, -1, -1):
              if not lines[i]:
                  del lines[i]
  skip:
    - |
      def indent(lines):
          for i in range(len(lines)):
              line = lines[i]
              if line:
                  lines[i] = "    " + line
    - |
      def placeholders(values):
          for i in range(len(values)):
              yield f"${i}"
