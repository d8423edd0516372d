id: go-error-on-wrong-return
language: go
defect: swallowed-error
explanation: The failing branch returns nil and only the successful one returns err, so no failure is ever reported.
narrow: true
shapes: [edit]
mentions: ["err != nil {", ", nil\n}"]
rule:
  kind: if_statement
  regex: ^if err != nil \{\s*return .*, err\s*\}$
  has: {field: consequence, has: {has: {kind: return_statement, pattern: $FAIL}}}
  not: {inside: {stopBy: end, kind: func_literal}}
  follows: {regex: '^[\w., ]*\berr :?= '}
  precedes:
    pattern: $SUCCEED
    kind: return_statement
    regex: ^return .*, nil$
where:
  - function is matching('(?m)^func .*\\berror\\) \\{$')
  # A function that hands back a partial result with its error may mean to carry on.
  - FAIL is matching('^return ((nil|0|-1|""|false|[\\w.]+\\{\\}), )+err$')
  - FAIL[:-3] != SUCCEED[:-3] and function is not matching('\\S +//')
before:
  MATCH: |
    if err == nil {
        {{ SUCCEED }}
    }
  SUCCEED: "{{ FAIL }}"
bug:
  FAIL: "{{ (FAIL[:-3] ~ 'nil') | here }}"
  SUCCEED: "{{ SUCCEED[:-3] }}err"
examples:
  match:
    - |
      func parsePort(text string) (Port, error) {
      	n, err := strconv.ParseUint(text, 10, 16)
      	if err != nil {
      		return 0, err
      	}
      	return Port(n), nil
      }
  skip:
    - |
      func fill(r io.Reader, buf []byte) (int, error) {
      	n, err := r.Read(buf)
      	if err != nil {
      		return n, err
      	}
      	return len(buf), nil
      }
