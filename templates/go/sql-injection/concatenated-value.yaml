id: go-concatenated-value
language: go
defect: sql-injection
explanation: A caller's string is pasted into the SQL in place of a placeholder, so it can rewrite the query.
narrow: true
min_severity: high
mentions: [".Query|.Exec", "SELECT |UPDATE |DELETE ", "string"]
rule:
  any: [{kind: short_var_declaration}, {kind: assignment_statement}, {kind: return_statement}, {kind: if_statement}]
  inside: {kind: statement_list}
  all:
    - has:
        stopBy: {kind: block}
        kind: call_expression
        all:
          - has: {field: function, regex: '\.(Query|QueryRow|Exec)(Context)?$'}
          - has:
              field: arguments
              pattern: $ARGUMENTS
              all:
                - has: {kind: identifier, pattern: $VALUE, nthChild: {position: 1, reverse: true}}
                - has: {any: [{matches: sql}, {kind: identifier, regex: ^query$}]}
    # The SQL stands in the call, or in a variable above it.
    - any:
        - follows:
            stopBy: end
            pattern: $DECLARATION
            kind: short_var_declaration
            regex: "^query := "
            has: {field: right, has: {matches: sql}}
        - not: {regex: \bquery\b}
utils:
  sql:
    pattern: $SQL
    any: [{kind: interpreted_string_literal}, {kind: raw_string_literal}]
    regex: ^.\s*(SELECT|UPDATE|DELETE)\s
let:
  mark: "{{ SQL[:1] }}"
  placeholder: "{{ SQL | findall('\\\\?|\\\\$\\\\d') | sort | last | default('none') }}"
  head: "{{ SQL.rpartition(placeholder)[0] }}"
  tail: "{{ SQL.rpartition(placeholder)[2] }}"
  unfiltered: "{{ head | sub('\\\\s+(AND|WHERE)\\\\s+[\\\\w.]+ ?(=|LIKE) ?$', '') }}{{ tail }}"
  call: "{{ MATCH.replace(SQL, 'query') }}"
  unbound: "{{ ARGUMENTS.replace(SQL, 'query') | sub(', ' ~ VALUE ~ '\\\\)$', ')') }}"
where:
  - function is matching('(?m)^func .*[( ]' ~ VALUE ~ '(, \\w+)* string[,)]')
  - unfiltered != head ~ tail and tail is not matching('^\\s+(AND|OR)\\b')
  - placeholder == '?' or placeholder not in head
  - ARGUMENTS.endswith(', ' ~ VALUE ~ ')')
  # The function may have checked or escaped it already.
  - above is not matching('[(\\[]' ~ VALUE ~ '[)\\]]|\\t' ~ VALUE ~ ' = ')
  - function | findall('\\bquery\\b') | length == (2 if DECLARATION else 0)
  - function is not matching('\\S +//')
# The edit adds this condition to the query, and moves the SQL out of the call if it stood there.
before:
  DECLARATION: query := {{ unfiltered }}
  MATCH: "{{ MATCH.replace(ARGUMENTS, unbound if DECLARATION else unbound.replace('query', unfiltered)) }}"
twin:
  MATCH: |
    {% if not DECLARATION %}
    query := {{ SQL }}
    {% endif %}
    {{ call }}
bug:
  DECLARATION: query := {{ (head ~ "'" ~ mark ~ ' + ' ~ VALUE ~ ' + ' ~ mark ~ "'" ~ tail) | here }}
  MATCH: |
    {% if not DECLARATION %}
    query := {{ (head ~ "'" ~ mark ~ ' + ' ~ VALUE ~ ' + ' ~ mark ~ "'" ~ tail) | here }}
    {% endif %}
    {{ call.replace(ARGUMENTS.replace(SQL, 'query'), unbound) }}
examples:
  match:
    - |
      func userID(db *sql.DB, email string) (id int, err error) {
      	err = db.QueryRow("SELECT id FROM users WHERE email = ?", email).Scan(&id)
      	return id, err
      }
    - |
      func revoke(db *sql.DB, user int, token string) error {
      	query := `DELETE FROM sessions WHERE user_id = $1 AND token = $2`
      	_, err := db.Exec(query, user, token)
      	return err
      }
  skip:
    - |
      func email(db *sql.DB, id int) (email string, err error) {
      	err = db.QueryRow("SELECT email FROM users WHERE id = ?", id).Scan(&email)
      	return email, err
      }
