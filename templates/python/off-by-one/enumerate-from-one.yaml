id: python-enumerate-from-one
language: python
defect: off-by-one
explanation: The count starts at 1 but indexes the sequence, so each step is one ahead and the last is past the end.
narrow: true
mentions: [" in enumerate("]
rule:
  kind: for_statement
  all:
    - has: {field: left, kind: pattern_list, regex: '^\w+, \w+$', pattern: $NAMES}
    - has: {field: right, all: [{pattern: $CALL}, {pattern: enumerate($ITEMS)}]}
    - has: {field: body, pattern: $BODY}
    - not: {has: {any: [{kind: comment}, {kind: else_clause}]}}
constraints:
  ITEMS: {regex: '^[\w.]+$'}
let:
  index: "{{ NAMES.split(', ')[0] }}"
  item: "{{ NAMES.split(', ')[1] }}"
where:
  - BODY is matching('(?<![\\w.])' ~ (ITEMS ~ '[' ~ index ~ ']') | literally)
before: |
  for {{ index }} in range(len({{ ITEMS }})):
      {{ item }} = {{ ITEMS }}[{{ index }}]
      {{ BODY }}
bug:
  CALL: enumerate({{ ITEMS }}, {{ 'start=' if name | length is odd }}1)
examples:
  match:
    - |
      def strip_all(lines):
          for index, line in enumerate(lines):
              lines[index] = line.strip()
  skip:
    - |
      def show(lines):
          for index, line in enumerate(lines):
              print(index, line)
