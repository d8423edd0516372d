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
  # The file visibly holds what people write. By default, json writes only ASCII.
  - function is matching('(?i)html|csv|template|markdown|\\.md\\b|title|content|lyrics|subtitle|playlist|ya?ml|log_?file|ensure_ascii=False')
  - (above.rpartition('\n')[2] ~ LIST ~ below) is not matching('^.*(\\n.*){0,4}json\\.(dump|load)') or 'ensure_ascii=False' in function
  # A file with a fixed name may well be the program's own, and plain ASCII.
  - (above.rpartition('\n')[2] ~ LIST) is not matching('(?i:pid|lock|version|devnull|/proc)|\\([A-Z_]+[,)]|__file__')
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
    - |
      def digests(path):
          with open(path, encoding="utf-8") as stream:
              return stream.read().split()
    - |
      def defaults():
          with open(DEFAULTS_FILE, encoding="utf-8") as stream:
              return yaml.safe_load(stream)
