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
  - OPEN.startswith(value ~ ', ') and below is not matching('\\b' ~ value ~ '(\\.Body)?\\.Close\\b')
  # Calls that every reader knows to need a close.
  - >-
    '.Body.' in MATCH or OPEN is matching('\\.(Open\\w*|Create(Temp)?|TempFile|FormFile|Dial\\w*|Conn|Upgrade)\\(|\\b(?i:db)\\.Prepare')
  # A command exits, and settings are read once.
  - path is not matching('(^|/)(cmd|cli)/|main\\.go$') and name is not matching('(?i)^(main|init|new|setup|load)|config')
  - OPEN is not matching('Open\\("|(?i:assets|embed|static)\\w*\\.Open')
  # A body that is read to its end frees the connection, and so does a context that ends.
  - "'.Body.' not in MATCH or '.Body' not in below and 'cancel' not in function"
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
    - |
      func page(address string) ([]byte, error) {
      	response, err := http.Get(address)
      	if err != nil {
      		return nil, err
      	}
      	defer response.Body.Close()
      	return io.ReadAll(response.Body)
      }
    - |
      func readConfig(path string) ([]byte, error) {
      	file, err := os.Open(path)
      	if err != nil {
      		return nil, err
      	}
      	defer file.Close()
      	return io.ReadAll(file)
      }
