id: typescript-untrimmed-item
language: [typescript, javascript]
defect: missing-step
explanation: The items of a list keep the spaces around them, so `a, b` gives an item that starts with a space.
narrow: true
quiet: true
omission: true
mentions: [".trim()", "split(\",|split(',|split(\";|split(';|split(/["]
rule:
  any:
    - pattern: $KEPT.map(($ITEM) => $ITEM.trim())
    - pattern: $KEPT.map($ITEM => $ITEM.trim())
    - pattern: $KEPT.trim()
    - pattern: $KEPT?.trim()
let:
  split: '\.split\((["''][,;]["'']|/\[[,;][^s\]]*\]/)\)'
where:
  - >-
    KEPT is matching(split ~ '$') and ITEM
    or not ITEM and below is not matching('^\\)')
    and above is matching(split ~ '\\s*\\.map\\(\\(?' ~ KEPT | literally ~ '(: string)?\\)? => $')
  # Numbers are parsed with their spaces.
  - below is not matching('^[^;]*(Number|parseInt|parseFloat|trim\\()')
bug: "{{ KEPT }}"
examples:
  match:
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
