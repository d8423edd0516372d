id: typescript-unguarded-url
language: [typescript, javascript]
defect: missing-guard
explanation: A relative or malformed address, or a stray `%`, makes the function throw, where it should fall back.
narrow: true
quiet: true
omission: true
mentions: ["try {", "new URL(|decodeURIComponent("]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $BODY}
    - has: {field: handler, pattern: $HANDLER}
    - not: {has: {kind: finally_clause}}
  not: {inside: {kind: try_statement, stopBy: end}}
where:
  - BODY.count('\n') < 10 and 'await ' not in BODY and 'throw ' not in HANDLER
  - BODY is matching('\\S ?new URL\\((?i:[\\w.]*(url|href|link|src|input|value|text|referr?er))\\)|decodeURIComponent\\(')
  # The text is unchecked: it is a document's link or typed, the function vets it, or a test of the change tries it.
  - >-
    BODY is matching('decodeURIComponent|\\.protocol [=!]=|URL\\((?i:[\\w.]*(href|link|src|input|value|text|referr?er))\\)')
    or tests is naming(name)
  # The browser's own address is valid, and one from the settings or with a checked scheme nearly always is.
  - BODY is not matching('(?i)URL\\([\\w.]*(location|env|settings|config)\\.') and above is not matching('https\\?|startsWith\\(.http')
  # A name or a comment would give the gap away, and what follows a `return` would be dead.
  - name is not matching('^(safe|try)') and above is not matching('let \\w+[^=\\n]*\\s*$|(?i://.*\\b(try|invalid|fail|throw))')
  - not (BODY is leaving and rest.strip())
bug: "{{ MATCH | unwrap }}"
examples:
  match:
    - |
      function hostOf(link: string) {
        try {
          return new URL(link).hostname;
        } catch {
          return link;
        }
      }
  skip:
    - |
      function isUrl(text: string) {
        try {
          new URL(text);
          return true;
        } catch {
          return false;
        }
      }
    - |
      function fileName(url: string) {
        try {
          return new URL(url).pathname;
        } catch {
          return "";
        }
      }
