id: go-failure-is-zero
language: go
defect: missing-guard
explanation: When the query or the command fails, its empty answer is passed on as a true one.
narrow: true
quiet: true
omission: true
mentions: ["Output(|Count|Exists(", ", err := ", "err != nil {"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, pattern: $TEST, regex: '^err != nil$'}
    - has: {field: consequence, pattern: $BODY}
    - not: {any: [{has: {field: initializer, regex: .}}, {has: {field: alternative, regex: .}}]}
    - follows:
        pattern: $CALL
        regex: '(?s)^\w+, err := (.*Output\(\)|[^\n]*\.(\w*Count\w*|\w*Exists)\(.*\))$'
        has: {field: left, all: [{has: {nthChild: 1, pattern: $VALUE}}, {has: {nthChild: 2, pattern: $ERROR}}]}
where:
  - VALUE != '_' and BODY is leaving and BODY is matching('(return |Error\\(w|JSON\\().*\\b(err|\\w*Internal\\w*)\\b')
  # The function then succeeds: no later step fails in its place, and nothing refuses or indexes an empty answer.
  - rest is naming(VALUE) and rest is not matching('\\berr\\b|Errorf\\(|errors\\.New\\(|\\bErr[A-Z]|\\w\\[\\d')
  - rest is matching('return .*nil\\)?\\s*$|\\(w, ')
  # It still compiles, and nothing else reads the error.
  - above | findall('(?<![.\\w])' ~ VALUE ~ '(, \\w+)* :=|(var |[(,] ?)' ~ VALUE ~ ' [\\w*\\[]') | length == 1
  - rest is not matching('\\berr = ') or above is matching('\\berr error\\b|\\n\\t(\\w+, )*err :=(?s:.*), err :=')
  - below is matching('(?s)^((?!\\berr\\b).)*\\berr :?= ') or below is not naming('err')
bug: {ERROR: "{{ '_' | here }}", MATCH: ""}
examples:
  match:
    - |
      func mounts() ([]string, error) {
      	output, err := exec.Command("mount").Output()
      	if err != nil {
      		return nil, err
      	}
      	return strings.Fields(string(output)), nil
      }
  skip:
    - |
      func cores() (int, error) {
      	output, err := exec.Command("nproc").Output()
      	if err != nil {
      		return 0, err
      	}
      	return strconv.Atoi(string(output))
      }
