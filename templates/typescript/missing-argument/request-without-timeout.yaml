id: typescript-request-without-timeout
language: [typescript, javascript]
defect: missing-argument
explanation: The request has no timeout, so a server that stalls keeps the caller waiting.
narrow: true
quiet: true
omission: true
mentions: ["timeout: |AbortSignal.timeout(", "axios|fetch("]
rule:
  kind: pair
  regex: '^(timeout: [\w. *]+$|signal: AbortSignal\.timeout\()'
  inside: {kind: object, pattern: $OPTIONS, any: [{inside: {kind: arguments, pattern: $WHOLE, inside: {has: {field: function, pattern: $CALLEE}}}}, {inside: {kind: variable_declarator, pattern: $WHOLE, has: {field: name, pattern: $HELD}}}]}
let:
  client: '(\baxios(\s*\.(get|post|put|patch|delete|head|request|create))?{{ "|\\bfetch" if "signal" in MATCH }})'
  alone: "{{ 'yes' if OPTIONS | remove(MATCH) is not matching('\\\\w') }}"
where:
  # These clients wait for ever by default, or for minutes.
  - CALLEE is matching(client ~ '$') if CALLEE else not alone and below is matching(client ~ '\\([^;]*\\b' ~ HELD | literally ~ '\\)')
  - (above ~ below) is not matching('(?i)timeout|signal|cancelToken') and file is not matching('defaults\\.timeout')
  # A constant that only this code uses would be left over.
  - MATCH is not matching('[A-Z_]{4}') or file.count(MATCH | findall('[A-Z_]{4,}') | first) > 2
bug:
  WHOLE: "{{ WHOLE | remove(OPTIONS if alone else MATCH) }}"
examples:
  match:
    - |
      async function loadFeed(url: string) {
        const response = await axios.get(url, { responseType: "text", timeout: 5000 });
        return parse(response.data);
      }
    - |
      async function ping(url: string) {
        const response = await fetch(url, { signal: AbortSignal.timeout(5000) });
        return response.ok;
      }
  skip:
    - |
      function greet(name: string) {
        toast(name, { type: "info", timeout: 5000 });
      }
