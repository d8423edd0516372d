id: go-not-normalised
language: go
defect: missing-step
explanation: A text is used as it came, without the change of case or the escaping that its use needs.
narrow: true
omission: true
mentions: ["strings.ToLower(|Escape(|QuoteMeta("]
rule:
  kind: call_expression
  regex: '^(strings\.ToLower|url\.(Query|Path)Escape|regexp\.QuoteMeta)\('
  has: {field: arguments, has: {pattern: $TEXT, nthChild: 1}}
where:
  # The other side shows that case is not meant to matter.
  - >-
    'ToLower' not in MATCH or (TEXT is matching('\\.Ext\\(') and below is matching('(== |case )"\\.'))
    or (above.rpartition('\n')[2] ~ below.partition('\n')[0]) is matching('(==|!=|Contains\\(|Has\\w+fix\\().*strings\\.ToLower\\(')
  - "'ToLower' in MATCH or TEXT is not matching('(?i)(id|token|hash|key|code)\\\\W*$')"
  # A name that promises the step would give it away.
  - above is not matching('(?i)(escaped|quoted|encoded|lower)\\w* :?= $')
bug: "{{ TEXT }}"
examples:
  match:
    - |
      func matches(title, query string) bool {
      	return strings.Contains(strings.ToLower(title), strings.ToLower(query))
      }
  skip:
    - |
      func label(kind string) string {
      	return "kind: " + strings.ToLower(kind)
      }
