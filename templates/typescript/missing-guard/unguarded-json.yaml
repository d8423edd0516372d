id: typescript-unguarded-json
language: [typescript, javascript]
defect: missing-guard
explanation: Stored or pasted text that is not JSON makes the function throw, where it should fall back.
narrow: true
quiet: true
omission: true
mentions: ["try {", "JSON.parse(", "getItem(|lipboard|ookie|searchParams|event.data|dataTransfer"]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $BODY}
    - has: {field: handler, pattern: $HANDLER}
    - not: {has: {kind: finally_clause}}
  not: {inside: {kind: try_statement, stopBy: end}}
where:
  - BODY.count('\n') < 10 and 'await ' not in BODY and 'throw ' not in HANDLER
  - BODY is matching('[=(?:n] ?JSON\\.parse\\(') and 'stringify(' not in BODY
  - function is matching('Storage\\.getItem\\(|(?i:clipboard|cookie)|searchParams|\\bevent\\.data\\b|dataTransfer')
  # A name or a comment would give the gap away, and what follows a `return` would be dead.
  - name is not matching('^(safe|try)') and above is not matching('let \\w+[^=\\n]*\\s*$|(?i://.*\\b(try|invalid|fail|throw))')
  - not (BODY is leaving and rest.strip())
bug: "{{ MATCH | unwrap }}"
examples:
  match:
    - |
      function savedFilters() {
        try {
          return JSON.parse(localStorage.getItem("filters") ?? "[]");
        } catch {
          return [];
        }
      }
  skip:
    - |
      function copy(value: object) {
        try {
          return JSON.parse(JSON.stringify(value));
        } catch {
          return value;
        }
      }
