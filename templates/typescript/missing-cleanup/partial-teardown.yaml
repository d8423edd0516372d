id: typescript-partial-teardown
language: [typescript, javascript]
defect: missing-cleanup
explanation: The teardown leaves out one listener, subscription or interval, which goes on running after it.
narrow: true
quiet: true
omission: true
mentions: ["removeEventListener(|.off(|removeListener(|clearInterval(|nsubscribe()"]
rule:
  kind: expression_statement
  has:
    kind: call_expression
    any:
      - pattern: $TARGET.$OFF($EVENT, $$$)
      - pattern: $HELD.unsubscribe()
      - pattern: clearInterval($HELD)
  inside: {kind: statement_block, has: {nthChild: 2, not: {kind: comment}}, pattern: $TEARDOWN}
constraints:
  "OFF": {regex: '^(removeEventListener|off|removeListener)$'}
let:
  start: >-
    {{ TARGET | literally ~ '\\s*\\??\\.(?:addEventListener|on|addListener)\\(\\s*' ~ EVENT | literally if EVENT else
    '\\b' ~ HELD | literally ~ ' =\\s+(?:(?:window\\.)?setInterval|.*\\.subscribe)\\(' }}
where:
  # The diff shows the start, and nothing else undoes it.
  - (function ~ added) is matching(start) and function | findall(MATCH | literally) | length == 1
  - (function ~ added) is not matching('\\bonce.\\strue|\\bsignal\\b|removeAllListeners')
  - TEARDOWN is not commented and TEARDOWN is not matching('\\.(remove|destroy|close|terminate)\\(\\)|removeChild')
  - not HELD or TEARDOWN is not matching(HELD | literally ~ ' = (?!null|undefined)')
  # The source outlives the teardown, which an element of its own does not. A late report of the connection is still true.
  - OFF != 'removeEventListener' or TARGET is matching('(?i)window|document|body|media|query|mql|viewport|socket')
  - EVENT is not matching('(?i)(on|off)line')
  # A framework runs the teardown. At the end of a drag, a listener that stays for every move would be plain to see.
  - >-
    EVENT is matching('(?i)(up|end|cancel)\\W?$') or
    above is matching('(Effect\\([\\s\\S]*return \\(\\) =>|Destroy\\(.*|nmount\\w*\\(.*|Dispose\\(.*|\\b(destroy|dispose|stop|cleanup|teardown)\\w*( = )?\\(\\).*) \\{(?:(?!\\n {0,2}\\})[\\s\\S])*$')
  # A source that is shut off sends nothing more.
  - not TARGET or TEARDOWN is not matching(TARGET | literally ~ '\\.(unsubscribe|disconnect|quit|end)\\(')
bug: ""
examples:
  match:
    - |
      function useFocus(update: () => void) {
        useEffect(() => {
          window.addEventListener("focus", update);
          window.addEventListener("blur", update);
          return () => {
            window.removeEventListener("focus", update);
            window.removeEventListener("blur", update);
          };
        }, [update]);
      }
  skip:
    - |
      function useFocus(update: () => void) {
        useEffect(() => {
          window.addEventListener("focus", update);
          return () => {
            update.cancel();
            document.removeEventListener("focus", update);
          };
        }, [update]);
      }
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
    - |
      function useScroll(box: Element) {
        useEffect(() => {
          box.addEventListener("scroll", update);
          return () => {
            update.cancel();
            box.removeEventListener("scroll", update);
          };
        }, []);
      }
    - |
      function track() {
        window.addEventListener("keydown", record);
        return () => {
          pressed = false;
          window.removeEventListener("keydown", record);
        };
      }
    - |
      function useConnection() {
        useEffect(() => {
          window.addEventListener("online", update);
          return () => {
            update.cancel();
            window.removeEventListener("online", update);
          };
        }, []);
      }
    - |
      function useChat(socket: Socket) {
        useEffect(() => {
          socket.on("message", show);
          return () => {
            socket.off("message", show);
            socket.disconnect();
          };
        }, [socket]);
      }
