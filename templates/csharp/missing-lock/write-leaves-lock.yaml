id: csharp-write-leaves-lock
language: csharp
defect: missing-lock
explanation: The write has moved out of the lock that guards the same state, so two threads can interleave.
narrow: true
mentions: ["lock ("]
rule:
  kind: lock_statement
  inside: {kind: block}
  has:
    kind: block
    pattern: $BODY
    has:
      nthChild: {position: 1, reverse: true}
      pattern: $WRITE
      kind: expression_statement
      regex: '^[\w.]+(\+\+|--| [-+]= |\[.*\] = |\.(?i:add|put|remove|clear|enqueue|push)\().*;$'
let:
  state: "{{ WRITE | findall('^(?:this\\\\.)?(\\\\w+)') | first }}"
  locked: "{{ BODY | remove(WRITE) }}"
where:
  # The locked code uses what the write changes, so the race can be seen in this function.
  - locked is naming(state) and MATCH is not commented and function is not matching('\\w ' ~ state ~ ' = |(?i:concurrent)')
# The edit adds the write.
before: "{{ MATCH | remove(WRITE) }}"
bug: |
  {{ MATCH | remove(WRITE) }}
  {{ WRITE | here }}
examples:
  match:
    - |
      class Example {
          void Take() {
              lock (gate) {
                  Check(stock > 0);
                  stock--;
              }
          }
      }
  skip:
    - |
      class Example {
          void Take() {
              lock (gate) {
                  stock--;
              }
          }
      }
