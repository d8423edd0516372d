id: python-any-error-is-absence
language: python
defect: swallowed-error
explanation: Any failure of the database, the disk or the server is taken to mean that the thing does not exist.
narrow: true
quiet: true
shapes: [commit]
mentions: ["except ", "DoesNotExist:|DoesNotExist as|NoResultFound|NotFound:|NotFoundError:|NotFoundError as|NoSuchKey"]
rule:
  any: [{kind: identifier}, {kind: attribute}]
  regex: '(DoesNotExist|NoResultFound|FileNotFoundError|\bNotFound|NoSuchKey)$'
  inside:
    stopBy: {not: {kind: as_pattern}}
    kind: except_clause
    has: {kind: block, pattern: $HANDLING}
    inside: {has: {field: body, pattern: $BODY}, not: {has: {kind: except_clause, follows: {kind: except_clause}}}}
where:
  # The work can visibly fail in other ways.
  - >-
    BODY is matching('\\b(open|read_text|read_bytes|unlink|remove|rmtree|listdir)\\(' if 'File' in MATCH
    else '\\.(a?get|latest|earliest|get_object|download\\w*|refresh_from_db)\\(|[._]one\\(\\)')
  - BODY.count('\n') < 8
  # A file with a fixed name may be the program's own, and always readable.
  - "'File' not in MATCH or BODY is not matching('[A-Z]{3}|__file__|/proc')"
  # The handler passes the failure off as absence, and does not ask the same database again.
  - HANDLING is not matching('\\braise\\b(?! \\S*(Http|HTTP|NotFound|Validation))|\\.(get|filter|first|save|create|execute)\\(|_404\\(|\\b500\\b|\\.exception\\(')
  - "'.' in MATCH or 'File' in MATCH or file | findall('\\\\b' ~ MATCH ~ '\\\\b') | length > 2"
bug: Exception
examples:
  match:
    - |
      def show(request, slug):
          try:
              page = Page.objects.get(slug=slug)
          except Page.DoesNotExist:
              raise Http404(slug)
          return render(request, "page.html", {"page": page})
  skip:
    - |
      def owner(page):
          try:
              return page.owner
          except Owner.DoesNotExist:
              return None
    - |
      def settings(path):
          try:
              return path.read_text()
          except FileNotFoundError as error:
              raise SetupError(path) from error
