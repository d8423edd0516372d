id: csharp-not-passed-on
language: csharp
defect: missing-argument
explanation: A value is taken in and never passed on, so it has no effect.
narrow: true
omission: true
rule:
  kind: argument
  regex: '^(\w+: )?\w+$'
  nthChild: {position: 1, reverse: true}
  inside:
    kind: argument_list
    pattern: $LIST
    inside: {has: {nthChild: 1, pattern: $CALLEE}, pattern: $CALL}
let:
  # The call must still compile, so the file has to declare the method without its last parameter too.
  optional: >-
    {% set declared = (file if unused else '') | findall('\\n[ \\t]*(\\w[^\\n(=]* ' ~ CALLEE | literally ~ '\\([^()]*\\))\\s*(?:\\{|=>)') %}
    {%- for it in declared if it.partition('(')[2].partition(')')[0].count(',') == LIST.count(',') %}
    {{- 'yes' if '=' in it.rpartition(',')[2] or (',' in LIST and it | sub(',[^,()]*\\)', ')') in declared) }}
    {%- endfor %}
where:
  - unused
  # Else it must be a library call that is known to have the shorter form.
  - >-
    (optional and CALLEE != name)
    or CALL is matching('^(Task\\.(Delay|Run)|[\\w.]*(?i:stream|semaphore)\\.(Read|Write|Flush|CopyTo|Wait)Async)\\((?s:.*)(?i:token)\\)$')
    or CALL is matching('\\.(Equals|StartsWith|EndsWith|IndexOf)\\(.+, \\w*(?i:comparison)\\w*\\)$')
bug:
  LIST: "{{ LIST | remove(MATCH) }}"
examples:
  match:
    - |
      class Example {
          async Task Pause(int time, CancellationToken token) {
              await Task.Delay(time, token);
          }
      }
  skip:
    - |
      class Example {
          async Task Pause(int time, CancellationToken token) {
              await clock.Sleep(time, token);
          }
      }
