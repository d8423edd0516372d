id: typescript-effect-keeps-running
language: [typescript, javascript]
defect: missing-cleanup
explanation: The effect returns no clean-up, so the timer or subscription that it starts outlives it.
narrow: true
quiet: true
omission: true
mentions: ["return () =>", "clearInterval(|clearTimeout(|nsubscribe()|revokeObjectURL("]
rule:
  kind: return_statement
  has:
    kind: arrow_function
    has: {field: body, regex: '^\{?\s*((window\.)?clear(Interval|Timeout)\(\w+\)|URL\.revokeObjectURL\(\w+\)|\w+\.unsubscribe\(\));?\s*\}?$'}
  inside:
    kind: statement_block
    pattern: $EFFECT
    inside: {kind: arrow_function, inside: {pattern: $ARGUMENTS, inside: {kind: call_expression, has: {field: function, regex: 'use\w*Effect$'}}}}
let:
  handle: "{{ MATCH | findall('\\\\((\\\\w+)\\\\)|(\\\\w+)\\\\.\\\\w+\\\\(\\\\)') | first | join }}"
  left: "{{ EFFECT | remove(MATCH) }}"
  opening: "{{ left | findall('const ' ~ handle ~ '(?:: [\\\\w.]+)? = ') | first | default('') }}"
where:
  - opening and EFFECT is not matching('(?i)//.*(clean|clear|cancel|revoke)') and left is not matching('\\breturn (?!undefined)[\\w(]')
  # A timeout must act on a value that changes, as a debounced search does.
  - EFFECT is not matching(', \\d\\d?\\);?\\s*return')
  - >-
    'clearTimeout' not in MATCH or ARGUMENTS.rpartition('[')[2] | findall('\\w+')
    | select('in', EFFECT.partition('setTimeout(')[2] | findall('\\w\\((\\w+)[,).]')) | list
bug:
  EFFECT: >-
    {{ left | sub(opening | literally ~ '(\\w+)', (opening if left | findall('(?<![\\w.])' ~ handle ~ '\\b') | length > 1 else '') ~ '\\1' | here)
    | replace('return undefined', 'return') }}
examples:
  match:
    - |
      function usePolling(poll: () => void) {
        useEffect(() => {
          const timer = setInterval(poll, 5000);
          return () => clearInterval(timer);
        }, [poll]);
      }
    - |
      function useFeed(feed: Feed, show: () => void) {
        useEffect(() => {
          const subscription = feed.subscribe(show);
          return () => {
            subscription.unsubscribe();
          };
        }, [feed, show]);
      }
  skip:
    - |
      function useGreeting() {
        useEffect(() => {
          const timer = setTimeout(greet, 100);
          return () => clearTimeout(timer);
        }, []);
      }
    - |
      function useReady(delay: number) {
        useEffect(() => {
          const timer = setTimeout(() => setReady(true), delay);
          return () => clearTimeout(timer);
        }, [delay]);
      }
    - |
      function useResize(box: Element) {
        useEffect(() => {
          const observer = new ResizeObserver(measure);
          observer.observe(box);
          return () => observer.disconnect();
        }, []);
      }
