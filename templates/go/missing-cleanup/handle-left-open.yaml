id: go-handle-left-open
language: go
defect: missing-cleanup
explanation: What the function opens is never closed, so each call leaks a descriptor or a connection.
narrow: true
quiet: true
shapes: [commit]
mentions: ["defer ", ".Close()", ".Open|.Create(|Temp|.Dial|Body.Close|.Prepare|FormFile(|.Conn(|.Upgrade("]
rule:
  kind: defer_statement
  regex: '^defer (func\(\) \{\s*(_ = |err = [\w.]+\(err, )?)?\w+(\.Body)?\.Close\(\)(\)?\s*\}\(\))?$'
  precedes: {regex: .}
  follows:
    kind: if_statement
    pattern: $CHECK
    regex: ^if \w*[eE]rr != nil \{
    follows: {kind: short_var_declaration, pattern: $OPEN}
let:
  value: "{{ MATCH | findall('(\\\\w+)(?:\\\\.Body)?\\\\.Close') | first }}"
where:
  - OPEN.startswith(value ~ ', ') and name != 'main' and below is not matching('\\b' ~ value ~ '(\\.Body)?\\.Close\\b')
  # Calls that every reader knows to need a close.
  - >-
    '.Body.' in MATCH or OPEN is matching('\\.(Open\\w*|Create(Temp)?|TempFile|FormFile|Dial\\w*|Conn|Upgrade)\\(|\\b(?i:db)\\.Prepare')
  # Any other function may be the one to close what it is handed.
  - >-
    below | sub('(\\b(io|ioutil|bufio|fmt|json|xml|yaml|csv|gob|gzip|tar|binary|image|http)\\.\\w+|\\.(Decode|Read|Copy|Parse|Write)\\w*)\\([^()]*', '')
    is not matching('\\b' ~ value ~ '\\b(?!\\.)')
bug: {OPEN: "{{ OPEN | here }}", CHECK: "{{ CHECK | here }}", MATCH: ""}
examples:
  match:
    - |
      func firstLine(files fs.FS, path string) (string, error) {
      	file, err := files.Open(path)
      	if err != nil {
      		return "", err
      	}
      	defer file.Close()
      	return bufio.NewReader(file).ReadString('\n')
      }
  skip:
    - |
      func load(files fs.FS, path string) (*Index, error) {
      	file, err := files.Open(path)
      	if err != nil {
      		return nil, err
      	}
      	defer file.Close()
      	return indexFrom(file)
      }
