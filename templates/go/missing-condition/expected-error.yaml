id: go-expected-error
language: go
defect: missing-condition
explanation: An error that only means "there is none" or "that is all" is treated as a failure.
narrow: true
omission: true
mentions: ["err != nil && "]
rule:
  pattern: err != nil && $EXPECTED
  inside: {kind: if_statement, has: {field: consequence, pattern: $BODY}}
constraints:
  EXPECTED: {regex: '^(!errors\.Is\(|!os\.Is|err != ).*(NotFound|NotExist|NoRows|EOF|ServerClosed)'}
where:
  - BODY is leaving
bug: err != nil
examples:
  match:
    - |
      func ensure(store *Store, name string) error {
      	user, err := store.User(name)
      	if err != nil && !errors.Is(err, ErrNotFound) {
      		return err
      	}
      	if user == nil {
      		return store.Create(name)
      	}
      	return nil
      }
  skip:
    - |
      func clean(path string) {
      	if err := os.Remove(path); err != nil && !os.IsNotExist(err) {
      		log.Print(err)
      	}
      }
