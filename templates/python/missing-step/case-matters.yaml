id: python-case-matters
language: python
defect: missing-step
explanation: A text that may come in either case is compared as it is, so another spelling of it does not match.
narrow: true
quiet: true
omission: true
mentions: [".lower() ==|.lower() !=|.lower() in |.lower() not in |.lower().endswith(|.lower().startswith(|.casefold()|.lower()).|].lower()|suffix.lower()|mail.lower()"]
rule:
  any: [{pattern: $TEXT.lower()}, {pattern: $TEXT.casefold()}]
  inside:
    pattern: $USE
    any: [{kind: comparison_operator}, {kind: attribute, regex: '\.(ends|starts)with$'}, {kind: assignment}]
constraints:
  TEXT: {not: {regex: '^func$|^["'']'}}
let:
  extension: '(?i)suffix$|splitext\(|split\(.\..*\]$'
where:
  - >-
    USE | findall('\\.(?:lower|casefold)\\(') | length == 2
    or (USE is not matching('^\\S+ = ') and TEXT is matching('(?i)e?mail|\\bext(ension)?$|file_?name|domain|headers|content_type|input\\(|answer'))
    or (TEXT is matching(extension) and (USE is not matching('^\\S+ = ') or below is matching('\\b' ~ USE.partition(' ')[0] | literally ~ ' (==|!=|in|not in) ')))
  - above is not matching('(?i)lower\\w* = $|' ~ TEXT | literally ~ ' = .*lower\\(')
  # A later test may accept what this one misses.
  - below is not matching('^.*:\\n\\s*return True\\s+if ')
bug: "{{ TEXT }}"
examples:
  match:
    - |
      def find(users, email):
          return [user for user in users if user.email.lower() == email.lower()]
    - |
      def is_image(upload):
          return Path(upload.name).suffix.lower() in (".jpg", ".png")
  skip:
    - |
      def is_done(job):
          return job.state.lower() == "done"
    - |
      def is_forced():
          return os.environ.get("FORCE", "").lower() == "true"
    - |
      def is_page(path):
          if path.suffix.lower() == ".html":
              return True
          if sniff(path) == "text/html":
              return True
          return False
