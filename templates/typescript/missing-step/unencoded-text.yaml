id: typescript-unencoded-text
language: [typescript, javascript]
defect: missing-step
explanation: Free text goes into a URL as it is, so an `&`, `#` or `?` in it cuts it short.
narrow: true
quiet: true
omission: true
mentions: ["encodeURIComponent("]
rule:
  pattern: encodeURIComponent($TEXT)
  inside: {any: [{kind: template_substitution}, {kind: binary_expression}]}
where:
  - TEXT is matching('(?i)query|search|name|title|text|msg|message|param|term|tag|email|url|password|keyword|subject|label|\\bq\\b')
  # These have a fixed alphabet, or were chosen by the programmer.
  - TEXT is not matching('(?i)username|redirect|callback|host|\\n| [-+?|]')
  - above is matching('([=/]|url\\})(\\$\\{|["\'`] \\+\\s*)$')
bug: "{{ TEXT }}"
examples:
  match:
    - |
      function searchPath(query: string) {
        return `/search?q=${encodeURIComponent(query)}`;
      }
  skip:
    - |
      function itemPath(id: string) {
        return `/items/${encodeURIComponent(id)}`;
      }
    - |
      function pair(key: string, value: string) {
        return `${key}=${encodeURIComponent(value)}`;
      }
