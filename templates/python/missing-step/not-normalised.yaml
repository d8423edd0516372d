id: python-not-normalised
language: python
defect: missing-step
explanation: A text is used as it came, without the change of case or the escaping that its use needs.
narrow: true
omission: true
mentions: [".lower()|.casefold()|re.escape(|quote(|quote_plus("]
rule:
  any:
    - any: [{pattern: $TEXT.lower()}, {pattern: $TEXT.casefold()}]
      inside: {kind: comparison_operator, pattern: $BOTH}
    - pattern: re.escape($TEXT)
    - {pattern: $QUOTE($TEXT), regex: '^((urllib\.)?parse\.)?quote(_plus)?\('}
  not: {inside: {kind: conditional_expression}}
constraints:
  TEXT: {not: {kind: string}}
where:
  # The other side shows that case is not meant to matter.
  - not BOTH or BOTH | findall('\\.(?:lower|casefold)\\(\\)') | length == 2
  - BOTH or TEXT is not matching('(?i)(id|token|hash|key|code)\\W*$|(?-i:^[A-Z_]+$)')
  # A name or a comment that promises the step would give it away.
  - above is not matching('(?i)(escaped|quoted|encoded)\\w* = $') and name is not matching('(?i)encode|escape|quote')
bug: "{{ TEXT }}"
examples:
  match:
    - |
      def find(users, email):
          return [user for user in users if user.email.lower() == email.lower()]
    - |
      def search(client, title):
          return client.get(f"/search?q={quote(title)}")
  skip:
    - |
      def show(client, album_id):
          return client.get(f"/albums/{quote(album_id)}")
