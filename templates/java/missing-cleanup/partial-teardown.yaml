id: java-partial-teardown
language: java
defect: missing-cleanup
explanation: The teardown leaves out one listener, subscription or executor, which goes on running after it.
narrow: true
quiet: true
omission: true
mentions: ["nregister|Listener(|.dispose()|.shutdown|removeCallbacks", "onDestroy|onStop|onPause|void stop|void close|void shutdown"]
rule:
  any:
    - {kind: expression_statement, regex: '(?i:unregister\w+|remove\w*Listener)\(|\.(dispose|shutdown|shutdownNow)\(\)'}
    - {kind: if_statement, regex: '^if \(\w+ != null\) \{\s+\w+\.(dispose|shutdown|shutdownNow)\(\);\s+\}$'}
  inside: {kind: block, has: {nthChild: 3}, inside: {kind: method_declaration}}
let:
  held: "{{ MATCH | findall('(\\\\w+)\\\\.(?:dispose|shutdown)') | join }}"
  call: "{{ MATCH | findall('(?:unregister|remove)(\\\\w+)\\\\(') | join }}"
where:
  - name is matching('^(onDestroy\\w*|onStop|onPause|stop|close|shutdown)$') and (held or '\n' not in MATCH)
  # The diff shows the start, and nothing else undoes it.
  - >-
    added is matching('\\b' ~ held ~ ' = .*(Observable|Single|Maybe|Completable|Flowable|Executor)') if held
    else added is matching('\\b(register|add)' ~ call ~ '\\(') and MATCH.strip() not in added
  - not held or file | findall('\\b' ~ held ~ '\\.(?:dispose|shutdown)') | length <= 1 + file | findall('\\b' ~ held ~ ' = [A-Z]') | length
bug: ""
examples:
  match:
    - |
      class Example {
          void onStart() {
              registerReceiver(receiver, filter);
          }
          void onStop() {
              super.onStop();
              unregisterReceiver(receiver);
              visible = false;
          }
      }
  skip:
    - |
      class Example {
          void onStop() {
              super.onStop();
              unregisterReceiver(receiver);
              visible = false;
          }
      }
