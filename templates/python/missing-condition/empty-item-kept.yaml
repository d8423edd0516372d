id: python-empty-item-kept
language: python
defect: missing-condition
explanation: Empty items are kept after the split, so an empty text or a trailing separator gives an item with no content.
narrow: true
quiet: true
omission: true
mentions: [".split(|.splitlines(", "for ", "') if |\") if |lines() if |.strip()\n"]
rule:
  kind: if_clause
  has: {any: [{pattern: $ITEM.strip()}, {kind: identifier, pattern: $ITEM}]}
  follows: {kind: for_in_clause, regex: '\.split\(["'']|\.splitlines\(\)$', has: {field: left, pattern: $ITEM}}
  inside: {pattern: $ALL, has: {field: body, not: {kind: identifier}}}
where:
  # A comment that promises the filter would give it away.
  - above is not matching('(?i)empty|blank')
bug:
  ALL: "{{ ALL | sub('\\\\s+' ~ MATCH | literally, '') }}"
examples:
  match:
    - |
      def labels(text):
          return [label.strip() for label in text.split(",") if label.strip()]
  skip:
    - |
      def words(text):
          return [word.lower() for word in text.split() if word]
