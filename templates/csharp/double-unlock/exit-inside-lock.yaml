id: csharp-exit-inside-lock
language: csharp
defect: double-unlock
explanation: The `lock` statement releases the monitor itself, so releasing it by hand too throws on the way out.
narrow: true
mentions: ["lock (", return|throw]
rule:
  kind: lock_statement
  inside: {kind: block}
  all:
    - has: {nthChild: 1, pattern: $LOCK}
    - has: {kind: block, pattern: $BODY}
let:
  unlock: Monitor.Exit({{ LOCK }});
  work: "{{ BODY | unwrap }}"
where:
  - work | before_exits(unlock) != work and work is not matching('\\b(Monitor|break|continue|yield)\\b')
  - "'using System.Threading;' in file"
before: |
  Monitor.Enter({{ LOCK }});
  {{ work | before_exits(unlock) }}
  {{ unlock if work is not leaving }}
bug:
  BODY: "{{ BODY | before_exits(unlock | here, 1) }}"
examples:
  match:
    - |
      class Example {
          int Take() {
              // using System.Threading;
              lock (gate) {
                  return stock--;
              }
          }
      }
  skip:
    - |
      class Example {
          void Add() {
              lock (gate) {
                  stock++;
              }
          }
      }
