id: python-always-applied
language: python
defect: missing-condition
explanation: An optional value is applied even when it was not given.
narrow: true
omission: true
mentions: ["if ", "None|.get("]
rule:
  kind: if_statement
  all:
    - has: {field: condition, any: [{pattern: $VALUE is not None}, {kind: identifier, pattern: $VALUE}]}
    - has: {field: consequence, pattern: $BODY}
    - not: {has: {any: [{kind: elif_clause}, {kind: else_clause}, {kind: comment}]}}
constraints:
  VALUE: {kind: identifier}
where:
  - MATCH.count('\n') < 4 and BODY is not exiting and BODY is not leaving and name != '__init__'
  - >-
    above is matching('\\b' ~ VALUE ~ '((: [^=\\n]+)? ?= ?None\\b| = .*((?<!objects)\\.get\\([^,()]*\\)|\\.first\\(\\))\\n|, [^\\n]*= None, None)')
  - >-
    BODY is dereferencing(VALUE)
    or BODY is matching('^\\w+\\.[\\w.]+ = ' ~ VALUE ~ '$|\\.(filter|where|append)\\([^\\n]*\\b' ~ VALUE ~ '\\)|\\b(int|float|len)\\(' ~ VALUE ~ '\\)')
  - above is not matching('\\bif (not )?' ~ VALUE ~ '\\b')
bug: "{{ BODY }}"
examples:
  match:
    - |
      def update(user, name=None, email=None):
          if name is not None:
              user.name = name
          if email is not None:
              user.email = email
  skip:
    - |
      def search(client, page=None):
          params = {}
          if page is not None:
              params["page"] = page
          return client.get("/search", params=params)
