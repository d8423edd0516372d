id: python-search-lowers-one-side
language: python
defect: missing-step
explanation: Only the words that are sought are put in lower case, so a text with capitals is not found.
narrow: true
quiet: true
omission: true
mentions: [".lower()", "query in |query_lower in |search in |term in |needle in |keyword in | q in "]
rule:
  pattern: $TEXT.lower()
  inside: {kind: comparison_operator, pattern: $WORDS in $_, not: {has: {nthChild: 1, pattern: $TEXT.lower()}}}
constraints:
  WORDS: {kind: identifier, regex: '(?i)query|search|term|needle|keyword|^q$'}
where:
  - above is matching('\\b' ~ WORDS ~ ' = .*\\.lower\\(\\)') and TEXT is matching('(?i)title|name|text|description|content|error|label')
bug: "{{ TEXT }}"
examples:
  match:
    - |
      def find(notes, query):
          query = query.lower()
          return [note for note in notes if query in note.title.lower()]
  skip:
    - |
      def find(notes, query):
          return [note for note in notes if query in note.title.lower()]
