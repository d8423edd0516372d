id: typescript-interpolated-value
language: [typescript, javascript]
defect: sql-injection
explanation: Text from the caller is put into the SQL itself, where a quote in it changes the statement.
narrow: true
min_severity: high
shapes: [addition, commit]
mentions: ["SELECT |UPDATE |DELETE ", "= ?|= $"]
rule:
  kind: arguments
  all:
    - has: {nthChild: 1, pattern: $SQL, any: [{kind: string}, {kind: template_string}]}
    - has: {nthChild: 2, kind: array, pattern: $VALUES, has: {nthChild: {position: 1, reverse: true}, pattern: $VALUE}}
    - not: {has: {nthChild: 3}}
constraints:
  SQL: {regex: '^.\s*(SELECT|UPDATE|DELETE)\s'}
  VALUE: {kind: identifier}
let:
  others: "{{ VALUES | sub(',?\\\\s*\\\\w+,?\\\\s*\\\\]$', ']') }}"
  placeholder: '(?<== )(\?(?![^?]*\?)|\${{ (VALUES | findall(",\\s*[^\\s\\]]") | length) + 1 }}\b)'
  spliced: "`{{ SQL[1:-1] | sub(placeholder, \"'${\" ~ VALUE ~ \"}'\") }}`"
where:
  - (SQL | findall(placeholder) | length) == 1 and SQL[1:-1] is not matching('[`\\\\]')
  # The diff must show that it is free text: a string parameter, or a part of a request.
  - >-
    above is matching('\\b' ~ VALUE ~ ': string\\b|@param \\{string\\} ' ~ VALUE ~ '\\b'
    ~ '|const [{\\w, ]*\\b' ~ VALUE ~ '\\b[\\w, }]* = (?!Number|parse)[^;\\n]*\\b(req|request|searchParams)\\.')
bug: >-
  {{ MATCH | sub('(?s)[\'"`].*\\]', '@') | replace('@', spliced if others == '[]'
  else spliced ~ (MATCH | findall(',\\s*(?=\\[)') | last) ~ others) }}
examples:
  match:
    - |
      function findUser(db: Database, email: string) {
        return db.query("SELECT id, name FROM users WHERE email = ?", [email]);
      }
    - |
      function rename(db: Database, id: number, slug: string) {
        return db.query("UPDATE pages SET parent = $1 WHERE slug = $2", [id, slug]);
      }
  skip:
    - |
      function findUser(db: Database, id: number) {
        return db.query("SELECT id, name FROM users WHERE id = ?", [id]);
      }
