id: python-use-before-guard
language: python
defect: null-check
explanation: The value is used above the check that it is not None, so None raises instead of being turned away.
narrow: true
mentions: [" is None:"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, pattern: $VALUE is None}
    - not: {has: {field: alternative, regex: .}}
    - has:
        field: consequence
        pattern: $EXIT
        has:
          nthChild: 1
          any: [{kind: return_statement}, {kind: raise_statement}, {kind: continue_statement}]
    - precedes: {kind: expression_statement, pattern: $NEXT}
    - inside: {kind: block, pattern: $BLOCK}
    # A comment on the guard would be left above the wrong line.
    - not: {follows: {kind: comment}}
constraints:
  VALUE: {regex: '^[\w.]+$'}
let:
  rest: "{{ BLOCK | after(MATCH) }}"
where:
  - NEXT is dereferencing(VALUE) and '#' not in NEXT
  - MATCH is not matching('(?i)#|assert|happen')
  # The guard must still have something to guard.
  - BLOCK | after(NEXT) and rest.count('\n') < 16
before:
  BLOCK: |
    {{ BLOCK | upto(MATCH) }}if {{ VALUE }} is not None:
        {{ rest }}
    else:
        {{ EXIT }}
bug:
  BLOCK: |
    {{ BLOCK | upto(MATCH) }}{{ NEXT | here }}
    {{ MATCH }}{{ rest.partition(NEXT)[2] }}
examples:
  match:
    - |
      def greet(users, key):
          user = users.get(key)
          if user is None:
              raise KeyError(key)
          address = user.email.lower()
          return send(address, "Hello")
  skip:
    - |
      def greet(user):
          if user is None:
              user = guest()
          address = user.email.lower()
          return send(address, "Hello")
    - |
      def greet(user, formal):
          if user is None:
              return None
          title = user.title if formal else ""
          return send(title, "Hello")
