id: go-nil-for-error
language: go
defect: swallowed-error
explanation: The function returns nil when the call fails, so its caller takes the failure for success.
narrow: true
shapes: [addition, commit]
mentions: ["err != nil {", "error"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, regex: ^err != nil$}
    - not: {has: {field: alternative, regex: .}}
    - not: {inside: {stopBy: end, kind: func_literal}}
    - has:
        field: consequence
        regex: ^\{\s*return .*\s*\}$
        has:
          has:
            kind: return_statement
            has: {has: {pattern: $ERROR, regex: ^err$, nthChild: {position: 1, reverse: true}}}
    - any:
        - has: {field: initializer, pattern: $CALL}
        - follows: {pattern: $CALL, regex: '^[\w., ]*\berr :?= '}
where:
  - function is matching('(?m)^func .*\\berror\\)? \\{$')
  # Steps whose failure nobody would pass over on purpose, as they might a lookup or a clean-up.
  - >-
    CALL is matching('(?i)= [\\w.]*\\b(write|read|save|encode|decode|marshal|unmarshal|parse|create|mkdir|rename|copy|exec|commit|flush|send|put|insert|update|scan|validate)\\w*\\(')
  - CALL is not matching('= (os|ioutil)\\.Read|\\.ReadFile\\(')
  - MATCH is not matching('//')
bug:
  ERROR: nil
examples:
  match:
    - |
      func save(path string, config Config) error {
      	data, err := json.Marshal(config)
      	if err != nil {
      		return err
      	}
      	return os.WriteFile(path, data, 0o600)
      }
  skip:
    - |
      func discard(path string) error {
      	if _, err := os.Stat(path); err != nil {
      		return err
      	}
      	return os.Remove(path)
      }
