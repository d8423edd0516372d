id: go-no-rollback
language: go
defect: missing-cleanup
explanation: A step that fails returns with the transaction still open, which holds its connection and its locks.
narrow: true
quiet: true
shapes: [commit]
mentions: [".Rollback(", ".Begin"]
rule:
  any:
    - regex: '^defer (func\(\) \{\s*(_ = )?)?\w+\.Rollback\(\w*\)(\s*\}\(\))?$'
      kind: defer_statement
      follows: {kind: if_statement, pattern: $CHECK, follows: {pattern: $BEGIN, regex: '^\w+, err := .*\.Begin\w*\('}}
    - regex: '^(_ = )?\w+\.Rollback\(\w*\)$'
      precedes: {kind: return_statement}
where:
  # With no commit it would leak on every call, which is not quiet.
  - not BEGIN or below is matching('(?s)err != nil \\{\\s*return.*\\.Commit\\(') and 'Rollback' not in below
  - BEGIN or above is matching('\\.Begin\\w*\\(') and 'defer func' not in above and above is not matching('defer .*Rollback|\\.Commit\\(')
  # database/sql rolls back when the context ends, so that matters only if others wait for its locks.
  - above is not matching('\\.BeginTxx?\\((?!context\\.(Background|TODO))') or function is matching('FOR UPDATE|Serializable')
  # A migration that fails ends the process.
  - (path ~ name) is not matching('(?i)migrat')
bug: {BEGIN: "{{ BEGIN | here }}", CHECK: "{{ CHECK | here }}", MATCH: ""}
examples:
  match:
    - |
      func move(db *sql.DB, from, to int) error {
      	tx, err := db.Begin()
      	if err != nil {
      		return err
      	}
      	defer tx.Rollback()
      	if _, err := tx.Exec(moveItems, from, to); err != nil {
      		return err
      	}
      	return tx.Commit()
      }
    - |
      func move(db *sql.DB, from, to int) error {
      	tx, err := db.Begin()
      	if err != nil {
      		return err
      	}
      	if _, err := tx.Exec(moveItems, from, to); err != nil {
      		tx.Rollback()
      		return err
      	}
      	return tx.Commit()
      }
  skip:
    - |
      func count(db *sql.DB) (int, error) {
      	tx, err := db.Begin()
      	if err != nil {
      		return 0, err
      	}
      	defer tx.Rollback()
      	return countItems(tx)
      }
    - |
      func move(ctx context.Context, db *sql.DB) error {
      	tx, err := db.BeginTx(ctx, nil)
      	if err != nil {
      		return err
      	}
      	defer tx.Rollback()
      	if _, err := tx.Exec(moveItems); err != nil {
      		return err
      	}
      	return tx.Commit()
      }
    - |
      func migrate(db *sql.DB) error {
      	tx, err := db.Begin()
      	if err != nil {
      		return err
      	}
      	defer tx.Rollback()
      	if _, err := tx.Exec(schema); err != nil {
      		return err
      	}
      	return tx.Commit()
      }
