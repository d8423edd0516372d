id: java-loop-stops-short
language: java
defect: off-by-one
explanation: The bound is already the last index, so `<` leaves out the last element.
narrow: true
# Here the twin has the `<=`. In loop-past-end the bug has it, so the sign gives neither away.
shapes: [edit]
mentions: [".length;|.size();|.length();", "for ("]
rule:
  kind: for_statement
  inside: {kind: block}
  all:
    - has: {field: condition, all: [{pattern: $TEST}, {pattern: $INDEX < $SIZE}]}
    - has: {field: update, regex: '^(\w+\+\+|\+\+\w+)$'}
    - has: {field: body, pattern: $BODY}
constraints:
  SIZE: {regex: '^\w+\.(length|length\(\)|size\(\))$'}
let:
  items: "{{ SIZE.partition('.')[0] }}"
  read: "{{ items }}(\\[|\\.get\\(|\\.charAt\\(){{ INDEX }}[\\])]"
where:
  # The size is now read once, so the loop must not be able to change it.
  - BODY is matching(read) and BODY | sub(read, '') is not naming(items) and above is naming(items)
  - function is not naming('last') and MATCH is not commented and BODY is not assigning(INDEX)
twin: |
  int last = {{ SIZE }} - 1;
  {{ MATCH | put(TEST, INDEX ~ ' <= last') }}
bug: |
  int last = {{ SIZE }} - 1;
  {{ MATCH | put(TEST, (INDEX ~ ' < last') | here) }}
examples:
  match:
    - |
      class Example {
          int sum(int[] prices) {
              int total = 0;
              for (int i = 0; i < prices.length; i++) {
                  total += prices[i];
              }
              return total;
          }
      }
  skip:
    - |
      class Example {
          void expand(List<Node> nodes) {
              for (int i = 0; i < nodes.size(); i++) {
                  nodes.addAll(nodes.get(i).children());
              }
          }
      }
