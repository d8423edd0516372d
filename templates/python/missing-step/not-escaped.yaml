id: python-not-escaped
language: python
defect: missing-step
explanation: A text goes into a URL or a pattern as it is, so characters with a meaning there change the result.
narrow: true
quiet: true
omission: true
mentions: ["re.escape(|quote(|quote_plus("]
rule:
  pattern: $ESCAPE($TEXT)
  not: {inside: {stopBy: end, any: [{kind: conditional_expression}, {kind: dictionary_comprehension}, {kind: subscript}, {kind: except_clause}, {kind: call, regex: '^[\w.]*log\w*\.'}]}}
constraints:
  ESCAPE: {regex: '^((urllib\.)?parse\.)?quote(_plus)?$|^re\.escape$'}
  TEXT: {not: {any: [{kind: string}, {kind: keyword_argument}]}}
where:
  # It is text that a person chose, and not an identifier.
  - ESCAPE == 're.escape' or TEXT is matching('(?i)name|title|query|term|word|search|path|text|tag|mail|url|artist|album|author|label|next|^[qt]\\b')
  - TEXT is not matching('(?i)(id|token|hash|key|code)\\W*$|(?-i:^[A-Z_]+$)')
  # A name that promises the step, or an import left unused, would give it away.
  - above is not matching('(?i)(escaped|quoted|encoded|safe)\\w* = $') and name is not matching('(?i)encode|escape|quote')
  - file | findall('\\b' ~ ESCAPE.partition('.')[0] ~ '[.(]') | length > 1
  - not above.endswith(TEXT ~ ' = ') and file is not matching('from (shlex|pipes) import')
bug: "{{ TEXT }}"
examples:
  match:
    - |
      def mentions(text, word):
          return re.findall(rf"\b{re.escape(word)}\b", text)
  skip:
    - |
      def show(client, album_id):
          return client.get(f"/albums/{quote(album_id)}")
    - |
      def post(client, room):
          return client.post(f"/rooms/{quote(room.value)}")
