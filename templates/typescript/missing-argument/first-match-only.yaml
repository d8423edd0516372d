id: typescript-first-match-only
language: [typescript, javascript]
defect: missing-argument
explanation: Only the first match is replaced, in text that can hold several.
narrow: true
quiet: true
omission: true
mentions: ["/g,|/gi,|/gu,|.replaceAll(\"|.replaceAll('"]
rule:
  any:
    - pattern: $TEXT.replace($WHAT, $WITH)
    - pattern: $TEXT?.replace($WHAT, $WITH)
    - {pattern: '$TEXT.replaceAll($PLAIN, $WITH)', has: {field: function, has: {field: property, pattern: $METHOD}}}
constraints:
  # A kind of character, of which a text can plainly hold several.
  WHAT: {kind: regex, regex: '^/(\[[^\]]+\]|\\[sWDnt]|\\p\{\w+\}|\\r\??\\n|\\?[^\w\\''])(\+|\{2,\})?/g[iu]?$'}
  PLAIN: {kind: string, regex: '^.([\W_]|\\n).$'}
where:
  # A date or a UUID has a fixed form, and a loop repeats the call.
  - TEXT is not matching('ISOString|(?i:uuid)') and above is not matching('\\bdo \\{')
  # With these, every text has several matches, or a fixed text has one.
  - WHAT is not matching('^/(\\[(<>|\\(\\)|0-9|a-z|\\\\d.*)\\]|[":])') and TEXT is not matching('^t\\(|stdout|^\\w$')
  # A lost escape or a broken encoding is not a minor defect.
  - WITH is not matching('\\\\\\\\|&\\w+;|&#|=>|function') and function is not matching('(?i)base64|b64|btoa|atob|sanitiz|escape')
  # Numbers are parsed with their spaces, and nobody reads an id.
  - below is not matching('^\\s*\\.split\\([\\s\\S]*(parseInt|Number)\\b') and above is not matching('(\\bid|Id) \\+?= .*$')
bug: "{{ MATCH | put(METHOD, 'replace') if PLAIN else MATCH | put(WHAT, WHAT | sub('/g([iu]?)$', '/\\\\1')) }}"
examples:
  match:
    - |
      function slug(title: string) {
        return title.replace(/\s+/g, "-");
      }
    - |
      function label(key: string) {
        return key.replaceAll("_", " ");
      }
  skip:
    - |
      function quoted(name: string) {
        return name.replace(/'/g, "''");
      }
    - |
      function bare(path: string) {
        return path.replace(/\/+$/g, "");
      }
    - |
      function sizes(typed: string) {
        return typed.replace(/\s/g, "").split(",").map(Number);
      }
    - |
      function tag(event: Alert) {
        event.id = event.name.replace(/\s/g, "");
      }
