id: typescript-empty-items
language: [typescript, javascript]
defect: missing-step
explanation: Splitting empty text, or text that ends in the separator, gives an empty item, and it is kept.
narrow: true
quiet: true
omission: true
mentions: [".split(", ".filter("]
rule:
  pattern: $ITEMS.filter($TEST)
constraints:
  TEST: {regex: '^(Boolean|\(?\w+(: string)?\)? => (!!)?\w+(\.trim\(\))?(\.length( > 0)?| !== ..)?)$'}
where:
  # Lists and lines. Words and paths are split from text whose form is known.
  - ITEMS is matching('\\.split\\(.(,|;|\\\\n|\\\\r\\?\\\\n|\\[[^\\]]*,[^\\]]*\\]\\+?).\\)(\\s*\\.map\\(.*\\))?$')
bug: "{{ ITEMS }}"
examples:
  match:
    - |
      function tags(typed: string) {
        return typed.split(",").map((tag) => tag.trim()).filter(Boolean);
      }
  skip:
    - |
      function segments(url: URL) {
        return url.pathname.split("/").filter(Boolean);
      }
