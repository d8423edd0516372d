id: python-use-before-guard
language: python
defect: null-check
explanation: An attribute is read above the check that the value is not None, so None raises AttributeError.
narrow: true
shapes: [edit]
mentions: [" is None:"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, pattern: $VALUE is None}
    - not: {has: {field: alternative, regex: .}}
    - has:
        field: consequence
        has:
          nthChild: {position: 1, reverse: true}
          any: [{kind: return_statement}, {kind: raise_statement}, {kind: continue_statement}]
    - precedes:
        pattern: $NEXT
        any: [{kind: expression_statement}, {kind: return_statement}]
        has:
          stopBy: end
          all: [{pattern: $USE}, {pattern: $VALUE.$FIELD}]
          not:
            any:
              - inside: {kind: call, field: function}
              - inside: {field: left, any: [{kind: assignment}, {kind: augmented_assignment}]}
constraints:
  VALUE: {kind: identifier}
let:
  local: "{{ FIELD.strip('_') }}"
where:
  - local is matching('^[a-z_]{3,}$')
  - function is not matching('(?<![.\\w])' ~ local ~ '\\b')
  - NEXT is not matching('\\b(if|and|or|for|lambda)\\b')
bug:
  MATCH: |
    {{ local }} = {{ USE | here }}
    {{ MATCH }}
  USE: "{{ local }}"
twin:
  MATCH: |
    {{ MATCH }}
    {{ local }} = {{ USE }}
  USE: "{{ local }}"
examples:
  match:
    - |
      def greet(users, key):
          user = users.get(key)
          if user is None:
              raise KeyError(key)
          return send(user.email, "Hello")
  skip:
    - |
      def greet(user):
          if user is None:
              user = guest()
          return send(user.email, "Hello")
