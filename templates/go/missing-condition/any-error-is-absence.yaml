id: go-any-error-is-absence
language: go
defect: missing-condition
explanation: Every failure is taken to mean that the thing does not exist, which hides the real error.
narrow: true
quiet: true
omission: true
mentions: ["NotExist|NotFound) {|ErrNoRows|NotFound {", "err != nil"]
rule:
  kind: if_statement
  not: {has: {field: initializer, regex: .}}
  all:
    - has:
        field: condition
        regex: '^(errors\.Is\(err, [\w.]*(NotExist|NotFound|NoRows)\)|os\.IsNotExist\(err\)|err == [\w.]*(NotExist|NotFound|NoRows))$'
    - has: {field: consequence, pattern: $BODY}
  any:
    - precedes: {pattern: $OTHERS, kind: if_statement, regex: '^if err != nil \{', not: {has: {field: alternative, regex: .}}}
      has: {field: condition, pattern: $TEST}
    - inside: {inside: {inside: {pattern: $OUTER, regex: '^if (.*; )?err != nil \{', not: {has: {field: alternative, regex: .}}}}}
      nthChild: 1
      precedes: {kind: return_statement, stopBy: end}
where:
  - BODY is leaving and '} else' not in MATCH and (OTHERS or rest) is naming('err') and (OTHERS or rest) is naming('return')
  # The caller gets a value or a status for absence, and not just another message or nothing at all.
  - BODY is not matching('(fmt|errors)\\.(Errorf|New)\\((?!.*\\bErr[A-Z])|return nil\\n')
  - BODY | findall('return .*') != (OTHERS or rest) | findall('return .*') or BODY is not matching('return ')
  # An error that is passed on stays visible.
  - BODY is not naming('err') and '//' not in MATCH and above is not matching('//.*\\s*$')
bug:
  TEST: err != nil
  OUTER: "{{ OUTER.partition('err != nil')[0] }}err != nil {{ BODY }}"
  OTHERS: ""
examples:
  match:
    - |
      func theme(store *Store, user int) (string, error) {
      	name, err := store.Theme(user)
      	if err == ErrNotFound {
      		return "light", nil
      	}
      	if err != nil {
      		return "", err
      	}
      	return name, nil
      }
  skip:
    - |
      import "example.com/shelf/v3"

      func theme(store *Store, user int) (string, error) {
      	name, err := store.Theme(user)
      	if err == shelf.ErrNotFound {
      		return "light", nil
      	}
      	if err != nil {
      		return "", err
      	}
      	return name, nil
      }
    - |
      func theme(store *Store, user int) (string, error) {
      	name, err := store.Theme(user)
      	if err == ErrNotFound {
      		return "", fmt.Errorf("no theme: %w", err)
      	}
      	if err != nil {
      		return "", err
      	}
      	return name, nil
      }
    - |
      func theme(store *Store, user int) (string, error) {
      	name, err := store.Theme(user)
      	if err == ErrNotFound {
      		return "", errors.New("no theme")
      	}
      	if err != nil {
      		return "", err
      	}
      	return name, nil
      }
    - |
      func show(store *Store, users []int) {
      	for _, user := range users {
      		name, err := store.Theme(user)
      		if err == ErrNotFound {
      			continue
      		}
      		if err != nil {
      			log.Print(err)
      		}
      		fmt.Println(name)
      	}
      }
