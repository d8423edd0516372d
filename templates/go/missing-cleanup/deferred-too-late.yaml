id: go-deferred-too-late
language: go
defect: missing-cleanup
explanation: The close is deferred below an early return, so that path leaks what was opened.
narrow: true
mentions: [".Close()", "defer "]
rule:
  kind: defer_statement
  regex: ^defer \w+(\.Body)?\.Close\(\)$
  has: {pattern: $CLOSE, kind: call_expression}
  follows:
    kind: if_statement
    regex: ^if err != nil \{
    follows: {kind: short_var_declaration, pattern: $OPEN}
  precedes:
    any:
      - matches: exit
      - any: [{kind: short_var_declaration}, {kind: assignment_statement}, {kind: var_declaration}]
        precedes: {matches: exit}
utils:
  exit:
    kind: if_statement
    pattern: $EXIT
    not: {has: {field: alternative, regex: .}}
    has: {field: consequence, has: {has: {kind: return_statement}}}
    precedes: {regex: .}
let:
  value: "{{ CLOSE.partition('.')[0] }}"
where:
  - OPEN.startswith(value ~ ', err := ') and name != 'main'
  - function.count(CLOSE) == 1 and function is not matching('\\S +//')
  - MATCH is not commented
before: defer func() { _ = {{ CLOSE }} }()
bug:
  MATCH: ""
  EXIT: |
    {{ EXIT | here }}
    {{ MATCH | here }}
examples:
  match:
    - |
      func fetch(url string) ([]byte, error) {
      	resp, err := http.Get(url)
      	if err != nil {
      		return nil, err
      	}
      	defer resp.Body.Close()
      	if resp.StatusCode != http.StatusOK {
      		return nil, errors.New(resp.Status)
      	}
      	return io.ReadAll(resp.Body)
      }
  skip:
    - |
      func touch(path string) error {
      	f, err := os.Create(path)
      	if err != nil {
      		return err
      	}
      	defer f.Close()
      	if verbose {
      		log.Print(path)
      	}
      	return f.Sync()
      }
