id: typescript-untidy-items
language: [typescript, javascript]
defect: missing-step
explanation: The items of a list are taken as they are split, so `a, b,` gives one that starts with a space, or an empty one.
narrow: true
quiet: true
omission: true
mentions: ["split(\",|split(',|split(\";|split(';|split(/|split(\"\\n|split('\\n", ".trim()|.filter("]
rule:
  any:
    - pattern: $KEPT.filter($TEST)
    - pattern: $KEPT.map(($ITEM) => $ITEM.trim())
    - pattern: $KEPT.map($ITEM => $ITEM.trim())
    - pattern: $KEPT.trim()
    - pattern: $KEPT?.trim()
constraints:
  TEST: {regex: '^(Boolean|\(?\w+(: string)?\)? => (!!)?\w+(\.trim\(\))?(\.length( > 0)?| !== ..)?)$'}
let:
  split: '\.split\((["''][,;]["'']|/\[[,;][^s\]]*\]/)\)'
where:
  # Lists and lines. Words, paths and headers are split from text whose form is known.
  - >-
    KEPT is matching('\\.split\\(.(,|;|\\\\n|\\\\r\\?\\\\n|\\[[^\\]]*,[^\\]]*\\]\\+?).\\)(\\s*\\.map\\(.*\\))?$')
    and function is not matching('(?i)header') if TEST else
    KEPT is matching(split ~ '$') if ITEM else
    below is not matching('^\\)') and above is matching(split ~ '\\s*\\.map\\(\\(?' ~ KEPT | literally ~ '(: string)?\\)? => $')
  # Numbers are parsed with their spaces.
  - TEST or below is not matching('^[^;]*(Number|parseInt|parseFloat|trim\\()')
bug: "{{ KEPT }}"
examples:
  match:
    - |
      function tags(typed: string) {
        return typed.split(",").filter(Boolean);
      }
    - |
      function recipients(typed: string) {
        return typed.split(",").map((address) => address.trim());
      }
    - |
      function hosts(typed: string) {
        return typed.split(",").map((host) => host.trim().toLowerCase());
      }
  skip:
    - |
      function ports(typed: string) {
        return typed.split(",").map((port) => port.trim()).map(Number);
      }
    - |
      function segments(url: URL) {
        return url.pathname.split("/").filter(Boolean);
      }
    - |
      function cookies(header: string) {
        return header.split("\n").filter(Boolean);
      }
