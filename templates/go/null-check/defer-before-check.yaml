id: go-defer-before-check
language: go
defect: null-check
explanation: The close is deferred above the error check, so a failed call leaves nil to be closed, which panics.
narrow: true
mentions: [".Body.Close()|.Query|.Prepare|.Dial|.Listen|.Begin|gzip.NewReader", "defer "]
rule:
  kind: defer_statement
  regex: ^defer \w+(\.Body)?\.(Close|Rollback)\(\)$
  follows:
    pattern: $CHECK
    kind: if_statement
    regex: ^if err != nil \{
    has: {field: consequence, has: {has: {kind: return_statement}}}
    follows: {kind: short_var_declaration, pattern: $OPEN}
let:
  value: "{{ MATCH | findall('^defer (\\\\w+)') | first }}"
where:
  - OPEN.startswith(value ~ ', err := ')
  # Calls whose result is known to be nil on failure, and to panic if closed then. A nil *os.File does not.
  - >-
    '.Body.' in MATCH
    or OPEN is matching(':= ((net|tls)\\.(Dial|Listen)\\w*|gzip\\.NewReader)\\(')
    or OPEN is matching('(?i)\\b(db|tx|stmt)\\.(Query|Prepare|Begin)(Context|Tx)?\\(')
  - function is not matching('\\S +//')
before: ""
bug:
  CHECK: |
    {{ MATCH | here }}
    {{ CHECK }}
  MATCH: ""
examples:
  match:
    - |
      func fetch(url string) ([]byte, error) {
      	resp, err := http.Get(url)
      	if err != nil {
      		return nil, err
      	}
      	defer resp.Body.Close()
      	return io.ReadAll(resp.Body)
      }
  skip:
    - |
      func read(path string, db *sql.DB) ([]byte, error) {
      	f, err := os.Open(path)
      	if err != nil {
      		return nil, err
      	}
      	defer f.Close()
      	return merge(f, db.Query)
      }
