id: python-absent-value
language: python
defect: missing-guard
explanation: The value may be missing, and is used with no check.
narrow: true
omission: true
mentions: [" is None:|if not "]
rule:
  kind: if_statement
  all:
    - has: {field: condition, pattern: $TEST, any: [{pattern: $VALUE is None}, {pattern: not $VALUE}]}
    - has: {field: consequence, pattern: $BODY}
    - not: {has: {any: [{kind: elif_clause}, {kind: else_clause}]}}
constraints:
  VALUE: {regex: '^[\w.]+$'}
needed_by: '(?<![\w."''`]){{ VALUE | literally }}\b(?!=)'
let:
  value: '(?<![\w.]){{ VALUE | literally }}'
  use: "{{ between.rpartition('\n')[2] }}{{ below[between | length:].partition('\n')[0] }}"
where:
  - BODY is leaving and BODY != 'break' and between | length < rest | length
  # The reader must be able to see that it may be missing.
  - >-
    above is matching(value ~ '(: [^=\\n]+)? ?= ?(None[,)]|.*(\\.(first|last|fetchone|scalar)\\(\\)|, None\\))\\n)')
    or above is matching(value ~ ' = .*((?<!objects)\\.get\\([^,()]*\\)\\n|(match|search|_or_none|getenv|which)\\()')
    or above is matching(value ~ ': (Optional\\[|[\\w.\\[\\], ]+ \\| None)')
  # A use that copes with None by itself.
  - use is not matching('#|\\b(if|elif|return|and|not) ' ~ value ~ '(?![.\\[(])|' ~ value ~ ' (or|and|is|=|==|!=) |\\blog')
  - use is matching(value ~ '[.\\[(]| in ' ~ value ~ '|(int|float|len)\\(' ~ value)
  # One error in place of another changes little.
  - BODY is not matching('\\braise (Value|Type|Runtime|Key|Assertion|NotImplemented)?(Error|Exception)\\b')
  - "'try:' not in between"
bug: ""
examples:
  match:
    - |
      def rename(request, code):
          check = Check.objects.filter(code=code).first()
          if check is None:
              return HttpResponseNotFound()
          check.rename(request.POST["name"])
  skip:
    - |
      def rename(request, code):
          check = load(code)
          if check is None:
              return HttpResponseNotFound()
          check.rename(request.POST["name"])
    - |
      def owner(codes, code):
          user = codes.get(code)
          if user is None:
              return None
          return user
    - |
      def year(text):
          found = re.search(YEAR, text)
          if found is None:
              raise ValueError("no year")
          return found.group(0)
    - |
      def title(page):
          if not page:
              return ""
          return page.title
      def author(page):
          if not page:
              return ""
          return page.author
