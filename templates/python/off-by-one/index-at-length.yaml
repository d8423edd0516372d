id: python-index-at-length
language: python
defect: off-by-one
explanation: The bound lets the index equal the length, so the last step reads past the end.
narrow: true
mentions: ["while ", " < ", "len("]
rule:
  kind: while_statement
  all:
    - has:
        field: condition
        pattern: $TEST
        any:
          - {matches: bound}
          - {pattern: $_ and $MORE, has: {field: left, matches: bound}}
    - has: {field: body, pattern: $BODY}
utils:
  bound: {all: [{pattern: $BOUND}, {pattern: $INDEX < $LIMIT}]}
constraints:
  INDEX: {kind: identifier}
let:
  sequence: >-
    {{ (LIMIT | findall('^len\\(([\\w.]+)\\)$') or above | findall('\\b' ~ LIMIT | literally ~ ' = len\\(([\\w.]+)\\)\\n'))
       | last | default('') }}
where:
  # The read comes first, so that nothing else can stop the loop in time.
  - sequence and sequence ~ '[' ~ INDEX ~ ']' in (MORE or BODY.split('\n')[0])
  - "'\n' not in TEST and 'IndexError' not in function"
before:
  BOUND: "{{ INDEX }} <= {{ LIMIT }} - 1"
bug:
  BOUND: "{{ INDEX }} <= {{ LIMIT }}"
examples:
  match:
    - |
      def skip_spaces(text, position):
          while position < len(text) and text[position] == " ":
              position += 1
          return position
  skip:
    - |
      def retry(action, limit):
          attempt = 0
          while attempt < limit:
              action()
              attempt += 1
