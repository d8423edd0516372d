id: go-loop-error-unread
language: go
defect: missing-guard
explanation: A read that fails midway just ends the loop, and the part that was read is taken for the whole.
narrow: true
quiet: true
omission: true
mentions: [".Err()", ".Next()|.Scan()"]
rule:
  kind: if_statement
  regex: '^if err :?= \w+\.Err\(\); err != nil \{'
  not: {has: {field: alternative, regex: .}}
  all:
    - has: {field: consequence, pattern: $BODY}
    - follows: {kind: for_statement, regex: '^for \w+\.(Next|Scan)\(\) \{'}
where:
  - BODY is leaving and rest.strip() and rest is not matching('\\.Err\\(\\)')
  # Text in memory cannot fail to be read.
  - above is not matching('NewScanner\\((strings|bytes)\\.')
  # The failure would show anyway.
  - rest is not matching('^\\s*(if err :?= \\w+\\.Close|return .*(errors\\.New|Errorf)\\()')
bug: ""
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
