id: typescript-not-passed-on
language: [typescript, javascript]
defect: missing-argument
explanation: An option is taken in and never passed on, so it has no effect.
omission: true
rule:
  # Styles are harmless to lose, and a call without its main argument would be glaring.
  not: {regex: '\n|(?i:className)|^(style|key|id|ref|data|items|href|body|where|value|\w+Fn|onClick|onChange)\b'}
  any:
    - any: [{kind: pair}, {kind: shorthand_property_identifier}]
      inside: {kind: object, pattern: $LIST, has: {nthChild: 2}}
    # A JSX attribute, which the plain TypeScript grammar has no kind for.
    - regex: '^\w+=\{'
      inside: {regex: ^<, pattern: $LIST}
    - kind: identifier
      nthChild: {position: 1, reverse: true}
      inside: {kind: arguments, pattern: $LIST, has: {nthChild: 2}}
  all:
    - not: {inside: {stopBy: end, kind: call_expression, regex: '(?i)^[\w.]*(log|console|warn|debug|track)'}}
where:
  - unused and unused[0] is not matching('^(className|style|children|labels|messages|formatMessage)$')
  # Without a value that every caller must give, every call would plainly fail. An option fails only those who use it.
  - >-
    (above ~ added) is matching('\\b' ~ unused[0] ~ '\\?:')
    or above is matching('[(,{]\\s*' ~ unused[0] ~ '(: [^=,\\n]+)? = [^\\n;]*[,)}\\n]')
  # It is harmless until somebody gives the option.
  - (added ~ tests) is matching('(?<![\\w.])' ~ unused[0] ~ '\\b(?!\\?)')
bug:
  LIST: "{{ LIST | remove(MATCH) }}"
examples:
  match:
    - |
      async function load(url: string, signal?: AbortSignal) {
        const response = await fetch(url, { method: "GET", signal });
        return response.json();
      }
      const users = load("/users", signal);
  skip:
    - |
      async function load(url: string, signal?: AbortSignal) {
        const response = await fetch(url, { method: "GET", signal });
        return response.json();
      }
    - |
      async function load(url: string, signal?: AbortSignal) {
        signal.throwIfAborted();
        return fetch(url, { method: "GET", signal });
      }
    - |
      function open(state: State, ids: string[], name: string) {
        return { ...state, open: true, ids, name };
      }
