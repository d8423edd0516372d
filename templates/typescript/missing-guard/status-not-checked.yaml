id: typescript-status-not-checked
language: [typescript, javascript]
defect: missing-guard
explanation: "`fetch` does not reject on an HTTP error, so the body of an error response is taken for the result."
narrow: true
quiet: true
omission: true
mentions: [".ok)", fetch|Fetch]
needed_by: "\\b{{ RESPONSE }}\\.(json|text|blob|arrayBuffer|buffer)\\("
rule:
  kind: if_statement
  all:
    - has: {field: condition, has: {pattern: '!$RESPONSE.ok'}}
    - has: {field: consequence, pattern: $BRANCH}
    - not: {has: {kind: else_clause}}
  inside: {kind: statement_block}
  # There, an error page that does not parse would be handled the same way.
  not: {inside: {kind: try_statement, stopBy: end}}
let:
  # Imports and outer variables that only this code uses.
  orphans: >-
    {% for word in BRANCH | findall('(?<![\\w.])[A-Za-z_]\\w*(?=[(.])|\\b[A-Z]\\w+Error\\b') %}{% set use = '(?<![\\w./-])' ~ word ~ '\\b' %}{{
    word if file | findall(use) | length == BRANCH | findall(use) | length + 1 and word is not matching('^(e|err|error|console)$')
    }}{% endfor %}
where:
  - BRANCH is leaving and not orphans and above is matching(RESPONSE ~ ' = await [\\w.]*[fF]etch\\(')
  - below is not matching(RESPONSE ~ '\\.(ok|status)')
  # A later check of the parsed body would notice too.
  - below is not matching('(?s)\\.json\\(.*\\b(catch|throw)\\b')
bug: ""
examples:
  match:
    - |
      async function loadNotes(url: string) {
        const response = await fetch(url);
        if (!response.ok) {
          throw new Error(`HTTP ${response.status}`);
        }
        return response.text();
      }
  skip:
    - |
      async function loadNotes(cache: Cache) {
        const result = await cache.read();
        if (!result.ok) return "";
        return result.text();
      }
