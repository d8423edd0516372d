id: java-index-guard
language: java
defect: off-by-one
explanation: The check lets through an index that equals the length, and the read after it throws.
narrow: true
mentions: [".length|.size()", " < | >= ", "if (|while ("]
rule:
  all:
    - any: [{pattern: $INDEX < $SIZE}, {pattern: $INDEX >= $SIZE}]
    - inside:
        stopBy: {not: {any: [{kind: binary_expression}, {kind: parenthesized_expression}]}}
        any: [{kind: if_statement}, {kind: while_statement}]
        pattern: $CHOICE
        all:
          - has: {pattern: $BODY, nthChild: 2}
          - any: [{precedes: {pattern: $NEXT}}, {regex: .}]
constraints:
  INDEX: {kind: identifier}
  SIZE: {regex: '^[\w.]+\.(length|length\(\)|size\(\))$'}
let:
  read: "{{ SIZE.rpartition('.')[0] | literally }}(\\[|\\.get\\(|\\.charAt\\(){{ INDEX }}(\\+\\+)?[\\])]"
  # What the check protects: its own branch if it tests for room, and what follows an exit if for none.
  guarded: "{{ CHOICE | after(MATCH) if '<' in MATCH else NEXT if BODY is leaving else '' }}"
where:
  - guarded.split('\n')[:3] | join is matching(read) and 'OutOfBoundsException ' not in function
  # A check that throws only trades one exception for another.
  - BODY is not naming('throw') and function.count(SIZE) == 1
before: "{{ MATCH | nudge }} - 1"
bug: "{{ MATCH | nudge }}"
examples:
  match:
    - |
      class Example {
          int peek(int[] cells, int at) {
              if (at >= cells.length) {
                  return -1;
              }
              return cells[at];
          }
      }
  skip:
    - |
      class Example {
          int room(int[] cells, int used) {
              if (used >= cells.length) {
                  return 0;
              }
              return cells.length - used;
          }
      }
