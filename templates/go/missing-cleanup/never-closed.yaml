id: go-never-closed
language: go
defect: missing-cleanup
explanation: What the function opens is never closed, so each call leaks a file descriptor or a connection.
narrow: true
shapes: [addition, commit]
mentions: [".Body.Close()|os.Open|os.Create|net.Dial", "defer "]
rule:
  kind: defer_statement
  regex: ^defer \w+(\.Body)?\.Close\(\)$
  follows:
    kind: if_statement
    regex: ^if err != nil \{
    follows: {kind: short_var_declaration, pattern: $OPEN}
  precedes: {regex: .}
let:
  value: "{{ MATCH | findall('^defer (\\\\w+)') | first }}"
where:
  - OPEN.startswith(value ~ ', err := ')
  # Calls that every reader knows to need a close.
  - >-
    OPEN is matching(':= (os\\.(Open|OpenFile|Create)|net\\.Dial\\w*)\\(')
    or ('.Body.' in MATCH and OPEN is matching('\\.(Do|Get|Post|Head)\\('))
  - below is not matching('(?i)close') and name != 'main'
  # Any function but the standard library's may be the one to close what it is handed.
  - >-
    below | sub('\\b(io|ioutil|bufio|fmt|json|xml|csv|gob|gzip|tar|binary)\\.\\w+\\([^()]*', '')
    is not matching('\\b' ~ value ~ '\\b(?!\\.)')
  - function is not matching('\\S +//')
bug: ""
examples:
  match:
    - |
      func load(path string, into any) error {
      	f, err := os.Open(path)
      	if err != nil {
      		return err
      	}
      	defer f.Close()
      	return json.NewDecoder(f).Decode(into)
      }
  skip:
    - |
      func load(path string) (*Index, error) {
      	f, err := os.Open(path)
      	if err != nil {
      		return nil, err
      	}
      	defer f.Close()
      	return indexFrom(f)
      }
    - |
      func save(path string, data []byte) error {
      	f, err := os.Create(path)
      	if err != nil {
      		return err
      	}
      	defer f.Close()
      	if _, err := f.Write(data); err != nil {
      		return err
      	}
      	return f.Close()
      }
