id: python-locale-encoding
language: python
defect: missing-argument
explanation: The text file is written in the locale's encoding, so other characters than ASCII are garbled or raise where that is not UTF-8.
narrow: true
quiet: true
omission: true
mentions: ["encoding=", "\"w\"|'w'|\"a\"|'a'|write_text("]
rule:
  kind: keyword_argument
  regex: '(?i)^encoding=["'']utf-?8'
  inside:
    pattern: $LIST
    inside: {kind: call, has: {field: function, regex: '^open$|\.(open|write_text)$', not: {regex: ^codecs}}}
let:
  writing: "{{ above.rpartition('\n')[2] }}{{ below | findall('^.*(?:\\\\n.*){0,4}') | first }}"
where:
  - LIST is matching('["\'][wa]t?["\']') or writing is matching('write_text\\(')
  # What is written is visibly what people wrote. By default, json writes only ASCII.
  - writing is matching('(?i)write(_text|lines)?\\(.*(html|markdown|title|content|lyrics|summary|text\\b)|csv\\.\\w*writer|ensure_ascii=False|allow_unicode=True')
  - writing is not matching('json\\.dump') or 'ensure_ascii=False' in writing
bug:
  LIST: "{{ LIST | remove(MATCH) }}"
examples:
  match:
    - |
      def save(path, page):
          with open(path, "w", encoding="utf-8") as stream:
              stream.write(page.title)
  skip:
    - |
      def save(path, titles):
          with open(path, "w", encoding="utf-8") as stream:
              json.dump(titles, stream)
    - |
      def title(path):
          with open(path, encoding="utf-8") as stream:
              return stream.read()
