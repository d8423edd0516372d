id: go-other-errors-dropped
language: go
defect: missing-condition
explanation: The branch for a thing that does not exist is taken on every failure, which hides the real error.
narrow: true
quiet: true
omission: true
mentions: ["NotExist|NotFound|NoRows", "else if err != nil|case err != nil|if !errors.Is(|if !os.IsNotExist(|if err != sql."]
rule:
  any:
    # if absent {...} else if err != nil {...}
    - kind: if_statement
      all:
        - has: {field: condition, pattern: $TEST, matches: absent}
        - has: {field: consequence, pattern: $BODY}
        - has: {field: alternative, pattern: $OTHERS, regex: '^if err != nil \{', not: {has: {field: alternative, regex: .}}}
    # case absent: ... case err != nil: ...
    - kind: expression_switch_statement
      has:
        pattern: $BODY
        has: {field: value, pattern: $CASE, matches: absent}
        precedes: {pattern: $OTHERS, regex: '^case err != nil:'}
    # if err != nil { if !absent {...} ... }
    - kind: if_statement
      pattern: $OTHERS
      regex: '^if (!errors\.Is\(err, [\w.]*(NotExist|NotFound|NoRows)\)|!os\.IsNotExist\(err\)|err != [\w.]*NoRows) \{'
      not: {has: {field: alternative, regex: .}}
      nthChild: 1
      precedes: {regex: .}
      inside: {inside: {inside: {regex: '^if (.*; )?err != nil \{'}}}
utils:
  absent: {regex: '^(errors\.Is\(err, [\w.]*(NotExist|NotFound|NoRows)\)|os\.IsNotExist\(err\)|err == [\w.]*(NotExist|NotFound|NoRows))$'}
let:
  absence: "{{ BODY.partition('\n')[2] if BODY else rest }}"
where:
  - OTHERS is matching('return .*\\berr\\b|(?s:Internal|ServerError).*\\s*return')
  # The caller gets a value or a status for absence, and not just another message.
  - absence is not matching('(fmt|errors)\\.(Errorf|New)\\((?!.*\\bErr[A-Z])') and absence is not naming('err')
bug: >-
  {% if TEST %}{{ MATCH.partition(TEST)[0] }}err != nil {{ BODY }}
  {%- elif CASE %}{{ MATCH | sub('\\n\\s*' ~ OTHERS.strip() | literally, '') | replace(CASE, 'err != nil') }}{% endif %}
examples:
  match:
    - |
      func theme(store *Store, user int) (string, error) {
      	name, err := store.Theme(user)
      	if err == ErrNotFound {
      		return "light", nil
      	} else if err != nil {
      		return "", err
      	}
      	return name, nil
      }
    - |
      func theme(store *Store, user int) (string, error) {
      	name, err := store.Theme(user)
      	switch {
      	case err == ErrNotFound:
      		return "light", nil
      	case err != nil:
      		return "", err
      	default:
      		return name, nil
      	}
      }
    - |
      func theme(store *Store, user int) (string, error) {
      	name, err := store.Theme(user)
      	if err != nil {
      		if !errors.Is(err, ErrNotFound) {
      			return "", errors.Join(errNoTheme, err)
      		}
      		name = "light"
      	}
      	return name, errors.Join(store.Touch(user))
      }
  skip:
    - |
      func theme(store *Store, user int) (string, error) {
      	name, err := store.Theme(user)
      	if err == ErrNotFound {
      		return "", errors.New("no theme")
      	} else if err != nil {
      		return "", err
      	}
      	return name, nil
      }
