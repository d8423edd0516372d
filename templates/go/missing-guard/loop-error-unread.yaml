id: go-loop-error-unread
language: go
defect: missing-guard
explanation: A read that fails midway just ends the loop, and the part that was read is taken for the whole.
narrow: true
quiet: true
omission: true
mentions: [".Err()", ".Next()|.Next(ctx)|.Scan()"]
rule:
  follows: {kind: for_statement, pattern: $LOOP, regex: '^for \w+\.(Next|Scan)\((ctx)?\) \{'}
  any:
    - regex: '^if (err :?= \w+\.Err\(\); err|\w+\.Err\(\)) != nil \{'
      has: {field: consequence, pattern: $BODY}
      not: {has: {field: alternative, regex: .}}
    - {kind: return_statement, regex: '^return (.*, )?\w+\.Err\(\)$'}
where:
  - (not BODY or BODY is leaving and rest.strip()) and rest is not matching('\\.Err\\(\\)')
  # It reads from a database, a file or the network. Text in memory cannot fail to be read.
  - LOOP is matching('^for \\w+\\.Next') or above is matching('\\.Open\\w*\\(|NewScanner\\(.*(?i:body|stdin|file|conn|reader\\))')
  - above is not matching('(strings|bytes)\\.New(Reader|Buffer)')
  # The failure would show anyway.
  - rest is not matching('^\\s*(if err :?= \\w+\\.Close|return .*(errors\\.New|Errorf)\\()')
bug: "{{ '' if BODY else MATCH | sub('\\\\w+\\\\.Err\\\\(\\\\)$', 'nil') }}"
examples:
  match:
    - |
      func names(rows *sql.Rows) ([]string, error) {
      	var found []string
      	for rows.Next() {
      		found = append(found, nameIn(rows))
      	}
      	if err := rows.Err(); err != nil {
      		return nil, err
      	}
      	return found, nil
      }
    - |
      func names(rows *sql.Rows) ([]string, error) {
      	var found []string
      	for rows.Next() {
      		found = append(found, nameIn(rows))
      	}
      	return found, rows.Err()
      }
  skip:
    - |
      func count(text string) (int, error) {
      	lines, n := bufio.NewScanner(strings.NewReader(text)), 0
      	for lines.Scan() {
      		n++
      	}
      	if err := lines.Err(); err != nil {
      		return 0, err
      	}
      	return n, nil
      }
    - |
      func count(output io.Reader) (int, error) {
      	lines, n := bufio.NewScanner(output), 0
      	for lines.Scan() {
      		n++
      	}
      	return n, lines.Err()
      }
