id: python-value-in-sql-text
language: python
defect: sql-injection
explanation: The caller's text is formatted into the SQL and not bound, so a quote in it rewrites the statement.
narrow: true
min_severity: high
mentions: ["= ?|=?|= %s|=%s", .execute(, "WHERE|where"]
rule:
  kind: argument_list
  inside: {kind: call, has: {field: function, regex: '\.execute$'}}
  all:
    - has:
        nthChild: 1
        any: [{matches: last-placeholder}, {kind: concatenated_string, has: {matches: last-placeholder}}]
    - has:
        nthChild: 2
        pattern: $BOUND
        any: [{kind: tuple}, {kind: list}]
        has: {nthChild: {position: 1, reverse: true}, kind: identifier, pattern: $VALUE}
    - inside: {stopBy: end, kind: function_definition, has: {field: parameters, pattern: $PARAMETERS}}
utils:
  last-placeholder:
    kind: string
    pattern: $TEXT
    regex: '^"[^{}]*[^<>]=\s?(\?|%s)[^?%{}]*$'
    not: {precedes: {stopBy: end, kind: string, regex: '\?|%s'}}
let:
  formatted: >-
    f{{ TEXT | sub('(\\?|%s)(?=[^?%]*$)', "'{" ~ VALUE ~ "}'") }}
  others: >-
    {{ BOUND | sub(',?\\s*\\b' ~ VALUE ~ '(?=,?\\s*.\\Z)', '') | sub('\\A\\((\\s*[^,]+?)\\)\\Z', '(\\1,)') }}
  call: >-
    {{ MATCH.replace(BOUND, others) if others is matching('\\w') else MATCH | sub(',\\s*' ~ (BOUND | literally), '') }}
where:
  # Text from the caller, which nothing above has looked at.
  - >-
    PARAMETERS is matching('\\b' ~ VALUE ~ ': str\\b')
    or (PARAMETERS is matching('\\b' ~ VALUE ~ '[,)=]') and VALUE is matching('(^|_|user|file)(name|email|title|key|path|user|token|tag|slug|url|nick|channel)$'))
  - above.partition(PARAMETERS.split('\n')[-1])[2] is not matching('\\b' ~ VALUE ~ '( = | not in |\\)| in )')
  # Names of tables and modules come from the program, not from its users.
  - VALUE is not matching('table|column|collation|type_|index|schema|mod')
  - function is not matching('(?i)inject|parameteri[sz]ed')
bug: "{{ call.replace(TEXT, formatted | here) }}"
examples:
  match:
    - |
      def find_user(db, email):
          return db.execute("SELECT id, name FROM users WHERE email = ?", (email,)).fetchone()
    - |
      def rename(db, title: str, slug: str):
          db.execute(
              "UPDATE pages SET title = ? "
              "WHERE slug = ?",
              (title, slug),
          )
  skip:
    - |
      def find_user(db, user_id: int):
          return db.execute("SELECT name FROM users WHERE id = ?", (user_id,)).fetchone()
    - |
      def has_table(db, table_name):
          return db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table_name,)).fetchone()
    - |
      def find_user(db, name):
          name = slugify(name)
          return db.execute("SELECT id FROM users WHERE name = ?", (name,)).fetchone()
