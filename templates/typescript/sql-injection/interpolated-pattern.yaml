id: typescript-interpolated-pattern
language: [typescript, javascript]
defect: sql-injection
explanation: The search text moved from a bound value into the SQL itself, where a quote in it changes the statement.
min_severity: high
mentions: ["LIKE ?"]
rule:
  kind: arguments
  all:
    - has: {nthChild: 1, pattern: $SQL, kind: string, regex: '^[^?`]* LIKE \?[^?`]*$'}
    - has: {nthChild: 2, kind: array, pattern: $VALUES, regex: '^\[`%?\$\{\w+\}%?`\]$'}
    - not: {has: {nthChild: 3}}
let:
  pattern: "{{ VALUES[2:-2] }}"
  text: "{{ pattern.strip('%${}') }}"
where:
  # The diff must show that it is free text: a string parameter, or a part of a request.
  - >-
    above is matching('\\b' ~ text ~ ': string\\b|const ' ~ text ~ ' = [^;\\n]*\\b(req|request|searchParams)\\.')
before:
  VALUES: "[{{ pattern | replace('%$', '\"%\" + $') | replace('}%', '} + \"%\"') | sub('[${}]', '') | replace('\"', quote) }}]"
bug: >-
  {{ MATCH | sub(',\\s*\\[.*\\]', '') | replace(SQL, '`' ~ SQL[1:-1] | replace('?', "'" ~ pattern ~ "'") ~ '`') }}
examples:
  match:
    - |
      function search(db: Database, term: string) {
        return db.query("SELECT id FROM books WHERE title LIKE ?", [`%${term}%`]);
      }
  skip:
    - |
      function published(db: Database, year: number) {
        return db.query("SELECT id FROM books WHERE day LIKE ?", [`${year}%`]);
      }
