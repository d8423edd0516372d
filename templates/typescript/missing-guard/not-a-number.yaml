id: typescript-not-a-number
language: [typescript, javascript]
defect: missing-guard
explanation: Text that is not a number or a date is parsed to NaN, which is then used as a value.
narrow: true
quiet: true
omission: true
mentions: ["isNaN(|isFinite(", "parseInt(|parseFloat(|Number(|new Date(|Date.parse("]
utils:
  bad:
    any: [{pattern: isNaN($VALUE)}, {pattern: Number.isNaN($VALUE)}, {pattern: '!Number.isFinite($VALUE)'}]
  good:
    any: [{pattern: '!isNaN($VALUE)'}, {pattern: '!Number.isNaN($VALUE)'}, {pattern: Number.isFinite($VALUE)}]
rule:
  any:
    - kind: if_statement
      not: {any: [{has: {kind: else_clause}}, {inside: {kind: else_clause}}]}
      any:
        - all: [{has: {field: condition, has: {matches: bad}}}, {has: {field: consequence, pattern: $REFUSAL}}]
        - all: [{has: {field: condition, has: {matches: good}}}, {has: {field: consequence, pattern: $BODY}}]
    - {kind: ternary_expression, all: [{has: {field: condition, matches: bad}}, {has: {field: alternative, pattern: $KEPT}}]}
    - {kind: ternary_expression, all: [{has: {field: condition, matches: good}}, {has: {field: consequence, pattern: $KEPT}}]}
    # NaN is neither below nor above a limit, so it passes what is left.
    - {kind: binary_expression, all: [{has: {field: left, matches: bad}}, {has: {field: operator, regex: '\|\|'}}, {has: {field: right, regex: '^\w+ [<>]', pattern: $KEPT}}]}
where:
  # The text comes from a user or a request.
  - >-
    above is matching('\\b' ~ VALUE.split('.')[0] | literally ~ ' = .*(parseInt|parseFloat|Number|new Date|Date\\.parse)\\(\\s*'
    ~ '[\\w.?(]*(?i:value|input|text|typed|query|param|body|header|str|raw|cell|clean|trim)')
  - not (BODY and BODY is leaving)
  # A later test refuses NaN too.
  - below is not matching('isInteger\\(|>=? \\w+ && ' ~ VALUE | literally ~ ' <')
  # A pattern has checked the digits, or the program wrote them itself.
  - above is not matching('match\\[|getAttribute\\(|dataset\\.|Storage\\.|\\benv\\.') and function is not matching('type="number"') and name is not matching('(?i)safe')
bug: "{{ KEPT or (MATCH | unwrap if BODY else '') }}"
examples:
  match:
    - |
      function page(params: URLSearchParams) {
        const page = parseInt(params.get("page") ?? "1", 10);
        return Number.isNaN(page) ? 1 : page;
      }
    - |
      function setLimit(typed: string) {
        const limit = Number(typed);
        if (isNaN(limit)) {
          return;
        }
        settings.save({ limit });
      }
  skip:
    - |
      function half(size: number) {
        return isNaN(size) ? 0 : size / 2;
      }
    - |
      function volume() {
        const raw = localStorage.getItem("volume");
        const level = parseFloat(raw);
        return isNaN(level) ? 1 : level;
      }
    - |
      function lifetime(config: Config) {
        const hours = parseInt(config.get("HOURS"));
        return isNaN(hours) ? 24 : hours;
      }
    - |
      function isCount(text: string) {
        const count = Number(text);
        if (isNaN(count)) return false;
        return Number.isInteger(count);
      }
    - |
      function isPort(value: string) {
        const port = Number(value);
        if (isNaN(port)) return false;
        return port > 0 && port < 65536;
      }
