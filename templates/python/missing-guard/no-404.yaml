id: python-no-404
language: python
defect: missing-guard
explanation: A row that the address names is fetched as if it must exist, so a stale link gives a server error in place of a 404.
narrow: true
quiet: true
omission: true
mentions: ["get_object_or_404("]
rule:
  pattern: get_object_or_404($MODEL, $$$FILTERS)
constraints:
  MODEL: {regex: '^[A-Z]\w+(\.objects\..*)?$'}
where:
  # The key is one of the view's parameters, or comes with the request.
  - >-
    MATCH is matching('request\\.(GET|POST|data)|kwargs\\[')
    or (above is matching('def \\w+\\(\\s*(self, )?request') and MATCH | findall('=(\\w+)[,)]') | select('in', above.partition(':\n')[0] | findall('\\w+')) | list)
  - above is not naming('try') and '\n' not in MATCH
  # No import is left unused.
  - file | findall('get_object_or_404\\b') | length != 2
bug: "{{ MODEL }}{{ '' if '.' in MODEL else '.objects' }}.get({{ MATCH | after(MODEL) | sub('^, ', '') }}"
examples:
  match:
    - |
      def show(request, slug):
          page = get_object_or_404(Page, slug=slug)
          return render(request, "page.html", {"page": page})
  skip:
    - |
      def show(request):
          profile = get_object_or_404(Profile, user=request.user)
          return render(request, "profile.html", {"profile": profile})
