id: go-partial-read
language: go
defect: missing-guard
explanation: When the read fails midway, the bytes that arrived are taken for the whole.
narrow: true
quiet: true
omission: true
mentions: ["io.ReadAll(|ioutil.ReadAll(|io.Copy(h|io.Copy(&|io.Copy(buf|.ReadFrom(", "err != nil {"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, regex: '^err != nil$'}
    - has: {field: consequence, pattern: $BODY}
    - not: {any: [{has: {field: alternative, regex: .}}, {inside: {kind: if_statement}}]}
    - any:
        - has: {field: initializer, matches: reading}
        - {not: {has: {field: initializer, regex: .}}, follows: {matches: reading, pattern: $STEP}}
utils:
  reading:
    regex: '^(\w+, err :?= io(util)?\.ReadAll|_, err :?= (io\.Copy(\((h|hash\w*|&?buf\w*),)|buf\w*\.ReadFrom))'
    all: [{has: {field: left, has: {nthChild: 1, pattern: $VALUE}}}, {has: {field: right, pattern: $CALL}}]
where:
  - BODY is leaving and BODY is naming('return') and BODY is naming('err') and rest.strip() and (STEP or VALUE == '_')
  # The bytes come from outside, and nothing parses them, which would fail on a part.
  - (above ~ CALL) is matching('\\.Body\\b|\\.Open\\w*\\(|FormFile\\(|Stdin') and above is not matching('(strings|bytes)\\.NewReader|embed|[aA]ssets')
  - rest is not matching('(?i)unmarshal|decode|parse|verif|valid|== ""|NewReader|NewBuffer|\\.New\\w+\\(.*\\b' ~ VALUE ~ '\\b') and above is not matching('StatusCode.*\\{\\n.*\\s*$')
  # It still compiles.
  - VALUE == '_' or ':=' not in STEP or above | findall('(?<![.\\w])' ~ VALUE ~ '(, \\w+)? :=|var ' ~ VALUE ~ '\\b') | length == 1
  - "':=' not in STEP or rest is not matching('\\\\berr = ')"
  - not STEP or below is matching('(?s)^((?!\\berr\\b).)*\\berr :?= ') or below is not naming('err')
bug:
  STEP: "{{ CALL if VALUE == '_' else STEP.replace(', err ', ', _ ', 1) }}"
  MATCH: "{{ '' if STEP else CALL }}"
examples:
  match:
    - |
      func upload(r *http.Request) (*Note, error) {
      	text, err := io.ReadAll(r.Body)
      	if err != nil {
      		return nil, err
      	}
      	return &Note{Text: string(text)}, nil
      }
    - |
      func checksum(r *http.Request) ([]byte, error) {
      	hash := sha256.New()
      	if _, err := io.Copy(hash, r.Body); err != nil {
      		return nil, err
      	}
      	return hash.Sum(nil), nil
      }
  skip:
    - |
      func upload(r *http.Request, note *Note) error {
      	text, err := io.ReadAll(r.Body)
      	if err != nil {
      		return err
      	}
      	return json.Unmarshal(text, note)
      }
