id: go-no-rollback
language: go
defect: missing-cleanup
explanation: A step that fails returns with the transaction still open, which holds its connection and its locks.
narrow: true
quiet: true
shapes: [commit]
mentions: [".Rollback(", ".Begin", ".Commit("]
rule:
  kind: defer_statement
  regex: '^defer (func\(\) \{\s*(_ = )?)?\w+\.Rollback\(\w*\)(\s*\}\(\))?$'
  follows: {kind: if_statement, pattern: $CHECK, follows: {pattern: $BEGIN, regex: '^\w+, err := .*\.Begin\w*\('}}
where:
  # With no commit it would leak on every call, which is not quiet.
  - below is matching('(?s)err != nil \\{\\s*return.*\\.Commit\\(') and 'Rollback' not in below
  # database/sql rolls back when the context ends, so that matters only if others wait for its locks.
  - BEGIN is not matching('\\.BeginTxx?\\((?!context\\.(Background|TODO))') or function is matching('FOR UPDATE|Serializable')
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
