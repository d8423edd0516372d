id: python-raw-name-in-sql
language: python
defect: sql-injection
explanation: The SQL is built from the caller's own text and not from the safe text that was chosen for it.
min_severity: high
mentions: ["ORDER BY|GROUP BY", "{"]
rule:
  kind: identifier
  pattern: $SAFE
  inside:
    kind: interpolation
    inside: {kind: string, regex: '(ORDER|GROUP) BY'}
  all:
    - inside:
        stopBy: {kind: function_definition}
        follows:
          stopBy: end
          pattern: $CHOICE
          has:
            kind: assignment
            all:
              - has: {field: left, pattern: $SAFE}
              - has: {field: right, pattern: $LOOKUP, matches: falls-back}
    - inside: {stopBy: end, kind: function_definition, has: {field: parameters, has: {stopBy: end, pattern: $RAW}}}
utils:
  # A choice that lets any text through to the statement. `table[raw]` would raise first.
  falls-back:
    any:
      - pattern: $_.get($RAW, $_)
      - pattern: $RAW if $RAW in $_ else $_
      - {pattern: $_ if $RAW.$METHOD() == $_ else $_, regex: '^["''](ASC|DESC)'}
      - {pattern: $_ if $RAW == $_ else $_, regex: '^["''](ASC|DESC)'}
constraints:
  RAW: {kind: identifier}
where:
  - SAFE != RAW
  - function is not matching('\\b' ~ RAW ~ '( not in |\\s*:\\s*(Literal|bool|int)| = )')
before:
  CHOICE: |
    {% if '.get(' in LOOKUP %}
    {% set table, default = (LOOKUP | findall('(?s)(.*)\\.get\\(\\s*\\w+,\\s*(.*?),?\\s*\\)'))[0] %}
    if {{ RAW }} in {{ table }}:
        {{ RAW }} = {{ table }}[{{ RAW }}]
    else:
        {{ RAW }} = {{ default }}
    {% else %}
    {{ RAW }} = {{ LOOKUP }}
    {% endif %}
  MATCH: "{{ RAW }}"
bug: "{{ RAW | here }}"
examples:
  match:
    - |
      def list_orders(db, sort):
          column = SORT_COLUMNS.get(sort, "placed_at")
          return db.execute(f"SELECT * FROM orders ORDER BY {column}").fetchall()
    - |
      def standings(db, order):
          direction = "ASC" if order.lower() == "asc" else "DESC"
          return db.execute(f"SELECT * FROM scores ORDER BY points {direction}").fetchall()
  skip:
    - |
      def list_orders(db, sort):
          column = SORT_COLUMNS[sort]
          return db.execute(f"SELECT * FROM orders ORDER BY {column}").fetchall()
