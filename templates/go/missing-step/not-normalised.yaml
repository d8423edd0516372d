id: go-not-normalised
language: go
defect: missing-step
explanation: A text goes into an address or a pattern unescaped, so special characters in it change the meaning.
narrow: true
quiet: true
omission: true
mentions: ["Escape(|QuoteMeta("]
rule:
  kind: call_expression
  regex: '^(url\.(Query|Path)Escape|regexp\.QuoteMeta)\('
  has: {field: arguments, has: {pattern: $TEXT, nthChild: 1}}
where:
  - TEXT is not matching('(?i)(id|token|hash|key|code)\\W*$')
  # The route limits what its parameters hold.
  - function is not matching('URLParam|mux\\.Vars\\(')
  # What is replaced next is the escaped form, so every call would fail.
  - below is not matching('^, ["`]\\\\')
  # A name that promises the step would give it away.
  - above is not matching('(?i)(escaped|quoted|encoded)\\S* :?= (.*\\{\\s*return )?$')
bug: "{{ TEXT }}"
examples:
  match:
    - |
      func search(base *url.URL, title string) string {
      	return base.String() + "?title=" + url.QueryEscape(title)
      }
  skip:
    - |
      func page(base *url.URL, id string) string {
      	return base.String() + "?id=" + url.QueryEscape(id)
      }
    - |
      func next(r *http.Request) string {
      	return "/list?kind=" + url.QueryEscape(mux.Vars(r)["kind"]) + "&page=" + url.QueryEscape(pageID)
      }
