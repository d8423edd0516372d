id: python-locale-encoding
language: python
defect: missing-argument
explanation: The text file is opened in the locale's encoding, so other characters than ASCII are garbled or raise where that is not UTF-8.
narrow: true
quiet: true
omission: true
mentions: ["encoding=", "open(|_text("]
rule:
  kind: keyword_argument
  regex: '(?i)^encoding=["'']utf-?8'
  inside:
    pattern: $LIST
    inside: {kind: call, has: {field: function, regex: '^open$|\.(open|read_text|write_text)$', not: {regex: ^codecs}}}
where:
  # By default, json writes only ASCII.
  - (above.rpartition('\n')[2] ~ LIST ~ below) is not matching('^.*(\\n.*)?json\\.(dump|load)') or 'ensure_ascii=False' in function
  - LIST is not matching('(?i)pid|lock|version|devnull|/proc')
bug:
  LIST: "{{ LIST | remove(MATCH) }}"
examples:
  match:
    - |
      def titles(path):
          with open(path, encoding="utf-8") as stream:
              return stream.readlines()
  skip:
    - |
      def save(path, titles):
          with open(path, "w", encoding="utf-8") as stream:
              json.dump(titles, stream)
