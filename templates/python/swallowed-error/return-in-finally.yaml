id: python-return-in-finally
language: python
defect: swallowed-error
explanation: A `return` inside `finally` discards whatever the `try` raised, and the caller sees success.
narrow: true
mentions: ["finally:", return]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $BODY}
    - has: {kind: finally_clause, has: {kind: block, pattern: $CLEANUP}}
    - precedes: {kind: return_statement, pattern: $RETURN}
let:
  returned: "{{ RETURN | findall('(?<![\\\\w.])[a-z_]\\\\w*') | join('|') }}"
  bound: (?m)^\s*(\w+, )*({{ returned }})(, \w+)*(:.*)? =
where:
  # A name that only the `try` sets would raise UnboundLocalError, which hides the error but is not silent.
  - MATCH is not matching(bound) or above is matching(bound)
  - BODY is not matching('\\b(return|yield)\\b') and MATCH.count('\n') < 25
before:
  MATCH: |
    {% if MATCH is matching('(?m)^except') %}
    {{ MATCH.rpartition('\nfinally:')[0] }}
    {% else %}
    {{ BODY }}
    {% endif %}
    {{ CLEANUP }}
bug:
  CLEANUP: |
    {{ CLEANUP }}
    {{ RETURN | here }}
  RETURN: ""
examples:
  match:
    - |
      def save(rows, connection):
          cursor = connection.cursor()
          try:
              cursor.executemany(INSERT, rows)
          finally:
              cursor.close()
          return len(rows)
  skip:
    - |
      def load(connection):
          cursor = connection.cursor()
          try:
              rows = cursor.fetchall()
          finally:
              cursor.close()
          return rows
