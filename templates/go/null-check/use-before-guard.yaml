id: go-use-before-guard
language: go
defect: null-check
explanation: A field is read above the check that the pointer is not nil, so nil panics.
narrow: true
shapes: [addition, commit]
mentions: [" == nil {"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, pattern: $VALUE == nil}
    - not: {any: [{has: {field: initializer, regex: .}}, {has: {field: alternative, regex: .}}]}
    - has:
        field: consequence
        has:
          has:
            nthChild: {position: 1, reverse: true}
            any: [{kind: return_statement}, {kind: continue_statement}]
    - precedes:
        pattern: $NEXT
        kind: short_var_declaration
        all:
          - has: {field: left, pattern: $LOCALS}
          # A method may accept a nil receiver. A field cannot be read from one.
          - has:
              stopBy: end
              kind: selector_expression
              has: {field: operand, pattern: $VALUE}
              not: {inside: {kind: call_expression, field: function}}
where:
  - NEXT is dereferencing(VALUE) and '\n' not in NEXT
  # These would be parted from their own check, or would hide a name that the guard uses.
  - LOCALS is not matching(',|^err$') and MATCH is not naming(LOCALS)
  # Comments would be left beside the wrong line.
  - above is not matching('//.*\\s*$') and function is not matching('\\S +//')
bug:
  MATCH: "{{ NEXT | here }}"
  NEXT: "{{ MATCH }}"
examples:
  match:
    - |
      func greet(users map[string]*User, key string) error {
      	user := users[key]
      	if user == nil {
      		return ErrUnknown
      	}
      	address := strings.ToLower(user.Email)
      	return send(address, "Hello")
      }
  skip:
    - |
      func greet(user *User) error {
      	if user == nil {
      		return ErrUnknown
      	}
      	address := user.GetEmail()
      	return send(address, "Hello")
      }
    - |
      func greet(user *User) error {
      	if user == nil {
      		return ErrUnknown
      	}
      	address, err := parse(user.Email)
      	if err != nil {
      		return err
      	}
      	return send(address, "Hello")
      }
