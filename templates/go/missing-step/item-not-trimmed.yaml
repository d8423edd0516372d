id: go-item-not-trimmed
language: go
defect: missing-step
explanation: A piece of a list or a line keeps the spaces around it, so text such as "a, b" is misread.
narrow: true
quiet: true
omission: true
mentions: [".TrimSpace(", "strings.Split|strings.Cut(|.Text()|.ReadString("]
rule:
  any:
    - {pattern: $TEXT = strings.TrimSpace($TEXT), inside: {has: {nthChild: 2}}}
    - pattern: {context: 'var _ = strings.TrimSpace($TEXT)', selector: call_expression}
      not: {inside: {inside: {pattern: $TEXT = strings.TrimSpace($TEXT)}}}
let:
  source: "{{ TEXT | findall('(\\\\w+)(?:\\\\[\\\\w+\\\\])?\\\\)*$') | join }}"
  split: 'strings\.(Split\w*|Cut)\(.*, "[,:=]"'
where:
  - >-
    (TEXT is matching('\\.Text\\(\\)$') and 'NewScanner' in above) or (source and (
    above is matching('\\b' ~ source ~ '(, \\w+)* :?= (range )?(' ~ split ~ '|.*(\\.Text\\(\\)|ReadString\\())')
    or (above is matching('\\b' ~ source ~ ' := range \\w+ \\{') and above is matching(split))))
  # Nothing else takes the spaces off, and no name or comment promises that it is done.
  - below is not matching('(TrimSpace|Fields)\\(' ~ source) and above is not matching('(?i)(trim\\w* :?= |//.*(trim|space).*\\s*.*)$')
  - not above.endswith(('Fields(', TEXT ~ ' = '))
bug: "{{ TEXT if MATCH.startswith('strings.') else '' }}"
examples:
  match:
    - |
      func allows(list, host string) bool {
      	for _, item := range strings.Split(list, ",") {
      		if strings.TrimSpace(item) == host {
      			return true
      		}
      	}
      	return false
      }
  skip:
    - |
      func heading(title string) []string {
      	return strings.Split(strings.TrimSpace(title), ",")
      }
