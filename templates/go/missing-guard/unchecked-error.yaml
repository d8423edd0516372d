id: go-unchecked-error
language: go
defect: missing-guard
explanation: The call can fail, and its result is used with no look at the error, unlike the calls around it.
narrow: true
omission: true
mentions: ["err != nil {|!ok {|!found {|!exists {"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, regex: '^(err != nil|!(ok|found|exists))$'}
    - has: {field: consequence, pattern: $BODY}
    - not: {any: [{has: {field: initializer, regex: .}}, {has: {field: alternative, regex: .}}]}
    - follows:
        pattern: $CALL
        any: [{kind: short_var_declaration}, {kind: assignment_statement}]
        has:
          field: left
          all: [{has: {nthChild: 1, pattern: $VALUE}}, {has: {nthChild: 2, pattern: $FLAG}}]
needed_by: '(?<![\w."]){{ VALUE | literally }}\b'
where:
  - VALUE != '_' and MATCH is naming(FLAG) and BODY is leaving and between | length < rest | length
  # Its next mention must overwrite it, or the failure would still be handled.
  - below is matching('(?s)^((?!\\b' ~ FLAG ~ '\\b).)*\\b' ~ FLAG ~ ' :?= ') or below is not naming(FLAG)
  # These hardly ever fail, or else the next call fails too.
  - CALL is not matching('= [\\w.]*(Marshal|NewRequest|RowsAffected|\\.Abs|Getwd|Join|\\.Write|Fprint)\\w*\\(')
bug: ""
examples:
  match:
    - |
      func load(store *Store, name string) (*Feed, error) {
      	user, err := store.User(name)
      	if err != nil {
      		return nil, err
      	}
      	feed, err := store.Feed(user.ID)
      	if err != nil {
      		return nil, err
      	}
      	return feed, nil
      }
  skip:
    - |
      func load(store *Store, name string) (*User, error) {
      	user, err := store.User(name)
      	if err != nil {
      		return nil, err
      	}
      	return user, err
      }
