id: go-wrapped-not-returned
language: go
defect: swallowed-error
explanation: The error is wrapped but never returned, so the function carries on as if the call had worked.
narrow: true
shapes: [addition, commit]
mentions: ["return fmt.Errorf(", "; err != nil {"]
rule:
  kind: if_statement
  # Declared here, so nothing further down can report it.
  regex: '^if (_, )?err := .*; err != nil \{\s*return fmt\.Errorf\(.*, err\)\s*\}$'
  has:
    field: consequence
    has: {has: {kind: return_statement, pattern: $RETURN, has: {pattern: $WRAPPED}}}
  precedes: {regex: .}
where:
  - below is matching('return nil\\n')
  # Without the folder, the write that follows fails in its place.
  - MATCH is not matching('\\.Mkdir')
bug:
  RETURN: _ = {{ WRAPPED }}
examples:
  match:
    - |
      func publish(from, to string) error {
      	if err := os.Rename(from, to); err != nil {
      		return fmt.Errorf("publish %s: %w", to, err)
      	}
      	return nil
      }
  skip:
    - |
      func publish(from, to string) (err error) {
      	if err = os.Rename(from, to); err != nil {
      		return fmt.Errorf("publish %s: %w", to, err)
      	}
      	return
      }
