id: go-rows-left-open
language: go
defect: missing-cleanup
explanation: A row that fails to scan leaves the loop with the rows still open, which holds their connection.
narrow: true
quiet: true
shapes: [commit]
mentions: ["defer rows.Close()", ".Query", ".Scan("]
rule:
  kind: defer_statement
  regex: ^defer rows\.Close\(\)$
  precedes: {stopBy: end, kind: for_statement, regex: '(?s)^for rows\.Next\(\).*\.Scan\(.*err != nil \{\s*return'}
  follows:
    kind: if_statement
    pattern: $CHECK
    follows: {pattern: $OPEN, regex: '^rows, err := .*\.Query(Context)?\('}
where:
  # The end of a transaction closes its rows.
  - OPEN is not matching('(?i)tx\\.Query') and 'rows.Close' not in below
bug: {OPEN: "{{ OPEN | here }}", CHECK: "{{ CHECK | here }}", MATCH: ""}
examples:
  match:
    - |
      func total(db *sql.DB) (sum int, err error) {
      	rows, err := db.Query(allPrices)
      	if err != nil {
      		return 0, err
      	}
      	defer rows.Close()
      	for rows.Next() {
      		var price int
      		if err := rows.Scan(&price); err != nil {
      			return 0, err
      		}
      		sum += price
      	}
      	return sum, rows.Err()
      }
  skip:
    - |
      func count(db *sql.DB) (n int, err error) {
      	rows, err := db.Query(allPrices)
      	if err != nil {
      		return 0, err
      	}
      	defer rows.Close()
      	for rows.Next() {
      		n++
      	}
      	return n, rows.Err()
      }
