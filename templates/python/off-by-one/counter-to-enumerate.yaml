id: python-counter-to-enumerate
language: python
defect: off-by-one
explanation: The counter that enumerate() replaces began at 1, so every number is now one too low.
narrow: true
shapes: [edit]
mentions: [" in enumerate(", "1):"]
rule:
  kind: for_statement
  all:
    - has: {field: left, kind: pattern_list, regex: '^\w+, ', pattern: $NAMES}
    - has:
        field: right
        all:
          - pattern: $CALL
          - any: [{pattern: "enumerate($ITEMS, 1)"}, {pattern: "enumerate($ITEMS, start=1)"}]
    - has: {field: body, pattern: $BODY}
    - not: {has: {any: [{kind: comment}, {kind: else_clause}]}}
let:
  counter: "{{ NAMES.partition(', ')[0] }}"
where:
  - BODY is naming(counter) and BODY is not assigning(counter)
  - above is not naming(counter)
before: |
  {{ counter }} = 0
  for {{ NAMES.partition(', ')[2] | sub('^\\((.*)\\)$', '\\1') }} in {{ ITEMS }}:
      {{ counter }} += 1
      {{ BODY }}
bug:
  CALL: enumerate({{ ITEMS }})
examples:
  match:
    - |
      def check(lines):
          for number, line in enumerate(lines, 1):
              if "\t" in line:
                  raise ValueError(f"line {number} has a tab")
  skip:
    - |
      def check(lines):
          for number, line in enumerate(lines, 1):
              validate(line)
