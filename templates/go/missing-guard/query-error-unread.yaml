id: go-query-error-unread
language: go
defect: missing-guard
explanation: When the query fails, the caller gets an empty list or a count of zero, and no error.
narrow: true
quiet: true
omission: true
mentions: [".Find(&|.Count(&|.Pluck(|.Select(&|.SelectContext(|.All(&|.All(ctx, &|COUNT(|count(|SUM(|EXISTS", "err != nil"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, regex: '^err != nil$'}
    - has: {field: consequence, pattern: $BODY}
    - not: {any: [{has: {field: alternative, regex: .}}, {inside: {kind: if_statement}}]}
    - any:
        - has: {field: initializer, matches: query}
        - {not: {has: {field: initializer, regex: .}}, follows: {matches: query, pattern: $STEP}}
utils:
  query:
    regex: '(?s)^err :?= .*(\b(Find|Count|Pluck|Select|SelectContext|All)\([^()]*&\w+[^()]*\)(\.Error)?|QueryRow\w*\(.*\.Scan\(&\w+\))$'
    has: {field: right, pattern: $CALL}
let:
  call: "{{ CALL.removesuffix('.Error') }}"
  value: "{{ CALL | findall('&(\\\\w+)') | last }}"
where:
  # An aggregate always has a row, so only a failure leaves it unread.
  - CALL is not matching('\\.Scan\\(') or (above ~ CALL) is matching('(?i)SELECT\\s+(count|sum|exists) ?\\(')
  - call.endswith(')') and BODY is matching('return .*\\berr\\b') and rest is naming(value)
  # What was found is returned as a success, with no later step that would fail instead.
  - rest is matching('return .*, nil\\s*$') and rest is not matching('(?i)\\berr|\\b' ~ value ~ '(\\[|\\.)')
bug:
  STEP: "{{ call }}"
  MATCH: "{{ '' if STEP else call }}"
examples:
  match:
    - |
      func loans(db *gorm.DB, reader int) ([]Loan, error) {
      	var found []Loan
      	if err := db.Where("reader = ?", reader).Find(&found).Error; err != nil {
      		return nil, err
      	}
      	return found, nil
      }
  skip:
    - |
      func firstLoan(db *gorm.DB) (*Loan, error) {
      	var found []Loan
      	if err := db.Find(&found).Error; err != nil {
      		return nil, err
      	}
      	if len(found) == 0 {
      		return nil, ErrNoLoan
      	}
      	return &found[0], nil
      }
