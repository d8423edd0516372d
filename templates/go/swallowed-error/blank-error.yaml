id: go-blank-error
language: go
defect: swallowed-error
explanation: The error is assigned to the blank identifier, so the function carries on with a result that is not there.
narrow: true
shapes: [addition, commit]
mentions: ["strconv.|os.|io.ReadAll|.Parse|.Decode", ", err := "]
rule:
  kind: short_var_declaration
  # Calls that every reader knows to fail on ordinary input.
  regex: '^\w\w*, err := (strconv\.(Atoi|Parse\w+)|os\.(ReadFile|ReadDir|Create)|io\.ReadAll|(time|url)\.Parse\w*|(hex|base64\.\w+)\.DecodeString)\('
  precedes:
    pattern: $CHECK
    kind: if_statement
    regex: ^if err != nil \{\s*return .*\berr\b.*\s*\}$
where:
  - not MATCH.startswith('_') and above is not naming(MATCH.partition(',')[0])
  - function is not matching('\\S +//') and MATCH is not commented
  # A later check on the value may refuse the zero that a failure leaves.
  - below is not matching('\\bif [^\\n]*\\b' ~ MATCH.partition(',')[0] ~ '\\b[^\\n]*\\{\\s*return\\b')
bug:
  MATCH: "{{ MATCH.replace(', err :=', ', _ :=', 1) | here }}"
  CHECK: ""
examples:
  match:
    - |
      func (c *Config) SetTimeout(text string) error {
      	timeout, err := time.ParseDuration(text)
      	if err != nil {
      		return err
      	}
      	c.timeout = timeout
      	return nil
      }
  skip:
    - |
      func encode(n int) ([]byte, error) {
      	data, err := json.Marshal(strconv.Itoa(n))
      	if err != nil {
      		return nil, err
      	}
      	return data, nil
      }
    - |
      func parsePort(text string) (int, error) {
      	port, err := strconv.Atoi(text)
      	if err != nil {
      		return 0, err
      	}
      	if port < 1 {
      		return 0, errors.New("not a port")
      	}
      	return port, nil
      }
