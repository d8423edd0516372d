id: typescript-effect-without-cleanup
language: [typescript, javascript]
defect: missing-cleanup
explanation: The effect returns no clean-up, so each run leaves a listener behind, which outlives the component.
narrow: true
quiet: true
shapes: [addition, commit]
mentions: [removeEventListener(|off(, Effect(, "return () =>"]
rule:
  kind: return_statement
  has: {kind: arrow_function, has: {field: body, regex: '^\{?\s*((\w+[.?]+)*(removeEventListener|off)\(.*\);?\s*)+\}?$'}}
  inside:
    kind: statement_block
    pattern: $EFFECT
    inside: {kind: arrow_function, inside: {inside: {kind: call_expression, has: {field: function, regex: 'use\w*Effect$'}}}}
where:
  # The source outlives the component, which its own element does not.
  - EFFECT is matching('(?i)(window|document|body|media|query|mql|viewport|socket)\\w*\\??\\.addEventListener\\(|\\bon\\(')
  - EFFECT is not matching('\\b(once|signal)\\b|(?i:clean|remove )')
  # Under noImplicitReturns, another return of a value needs this one.
  - (EFFECT | findall('\\breturn [^\\n]') | length) == 1
bug:
  EFFECT: >-
    {{ EFFECT | remove(MATCH) | sub('(.*\\b(addEventListener|on)\\()', '\\1' | here, 1) }}
examples:
  match:
    - |
      function useOnline(onChange: () => void) {
        useEffect(() => {
          window.addEventListener("online", onChange);
          return () => window.removeEventListener("online", onChange);
        }, [onChange]);
      }
  skip:
    - |
      function useLoaded(onLoad: () => void) {
        useEffect(() => {
          window.addEventListener("load", onLoad, { once: true });
          return () => window.removeEventListener("load", onLoad);
        }, []);
      }
    - |
      function useDrop(box: Element) {
        useEffect(() => {
          box.addEventListener("drop", onDrop);
          return () => box.removeEventListener("drop", onDrop);
        }, []);
      }
