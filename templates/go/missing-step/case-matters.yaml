id: go-case-matters
language: go
defect: missing-step
explanation: A file extension, host name, header or search term is compared as it was typed, so another case of it does not match.
narrow: true
quiet: true
omission: true
mentions: ["strings.ToLower(|strings.EqualFold(", "Ext(|Host|host|omain|mail|Header|Contains(|erm|uery"]
rule:
  any:
    - pattern: {context: 'var _ = strings.ToLower($TEXT)', selector: call_expression}
      not: {inside: {inside: {pattern: $TEXT = strings.ToLower($TEXT)}}}
    - pattern: strings.EqualFold($TEXT, $OTHER)
      not: {inside: {kind: unary_expression}}
    - {pattern: $TEXT = strings.ToLower($TEXT), inside: {has: {nthChild: 2}}}
let:
  line: "{{ above.rpartition('\n')[2] }}{{ below.partition('\n')[0] }}"
where:
  - >-
    MATCH is matching('\\.Ext\\(|(?i:host|domain|email)(name)?\\b|Header\\.Get\\(')
    or line is matching('(==|!=|Contains\\(|Has\\w+fix\\().*strings\\.ToLower\\(')
  - OTHER or (line ~ below) is matching('==|!=|\\bcase |Contains\\w*\\(|Has\\w+fix\\(|\\w\\[[a-z]')
  # A name or a comment that promises the step would give it away.
  - above is not matching('(?i)(lower|normal)\\w* :?= $|//.*(lower|case)')
  # Browsers send an origin in lower case, and whoever runs the program names its settings file.
  - function is not matching('(?i)origin\\b|originURL') and TEXT is not matching('(?i)Ext\\(.*(config|cfg)')
  # Another comparison still ignores its case, or it would be assigned to itself.
  - ('EqualFold(' ~ TEXT ~ ',') not in above ~ below and not above.endswith(TEXT ~ ' = ')
bug: "{{ TEXT ~ ' == ' ~ OTHER if OTHER else TEXT if MATCH.startswith('strings.') else '' }}"
examples:
  match:
    - |
      func isPhoto(path string) bool {
      	return strings.ToLower(filepath.Ext(path)) == ".jpg" && !strings.HasPrefix(path, ".")
      }
  skip:
    - |
      func label(kind string) string {
      	return "kind: " + strings.ToLower(strings.TrimSpace(kind))
      }
    - |
      func isTOML(configPath string) bool {
      	return strings.ToLower(filepath.Ext(configPath)) == ".toml" && configPath != ""
      }
    - |
      func isOurs(host, name, alias string) bool {
      	return strings.EqualFold(host, name) || strings.EqualFold(host, alias)
      }
