id: typescript-partial-teardown
language: [typescript, javascript]
defect: missing-cleanup
explanation: The teardown leaves out one listener, observer or interval, which goes on running after it.
narrow: true
quiet: true
omission: true
mentions: ["removeEventListener(|.off(|removeListener(|.disconnect()|clearInterval(|nsubscribe()"]
rule:
  kind: expression_statement
  has:
    kind: call_expression
    any:
      - pattern: $TARGET.$OFF($EVENT, $$$)
      - pattern: $HELD.$STOP()
      - pattern: clearInterval($HELD)
  inside: {kind: statement_block, has: {nthChild: 2, not: {kind: comment}}, pattern: $TEARDOWN}
constraints:
  "OFF": {regex: '^(removeEventListener|off|removeListener)$'}
  STOP: {regex: '^(disconnect|unsubscribe)$'}
let:
  start: >-
    {{ '\\.(?:addEventListener|on|addListener)\\(\\s*' ~ EVENT | literally if EVENT else
    '\\b' ~ HELD | literally ~ ' =\\s+(?:(?:window\\.)?setInterval|new \\w+Observer|.*\\.subscribe)\\(' }}
where:
  # The diff shows the start, and nothing else undoes it.
  - (function ~ added) is matching(start) and function | findall(MATCH | literally) | length == 1
  - (function ~ added) is not matching('\\bonce.\\strue|\\bsignal\\b|removeAllListeners')
  - TEARDOWN is not commented and TEARDOWN is not matching('\\.(remove|destroy|close|terminate)\\(\\)|removeChild')
  - not HELD or TEARDOWN is not matching(HELD | literally ~ ' = (?!null|undefined)')
  # At the end of a drag, a listener that stays for every move would be plain to see.
  - >-
    EVENT is matching('(?i)(up|end|cancel)\\W?$') or
    above is matching('(return \\(\\) =>|nmount\\w*\\(.*|Dispose\\(.*|\\b(destroy|dispose|stop|cleanup|teardown)\\w*( = )?\\(\\).*) \\{(?:(?!\\n {0,2}\\})[\\s\\S])*$')
bug: ""
examples:
  match:
    - |
      function useConnection(update: () => void) {
        useEffect(() => {
          window.addEventListener("online", update);
          window.addEventListener("offline", update);
          return () => {
            window.removeEventListener("online", update);
            window.removeEventListener("offline", update);
          };
        }, [update]);
      }
  skip:
    - |
      function useFrame(frame: HTMLElement, update: () => void) {
        useEffect(() => {
          frame.addEventListener("load", update);
          return () => {
            frame.removeEventListener("load", update);
            frame.remove();
          };
        }, [frame, update]);
      }
