id: typescript-any-error-is-expected
language: [typescript, javascript]
defect: swallowed-error
explanation: Every failure, such as an outage or a denied access, is taken for the one that is expected, such as "not found".
narrow: true
quiet: true
omission: true
mentions: [catch, throw e, "ENOENT|EEXIST|= 404|= 409|NotFound|NOT_FOUND|P2025|P2002|Unique|23505|AbortError|NoSuchKey"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, pattern: $TEST, regex: 'ENOENT|EEXIST|= 40[49]\b|NotFound|NOT_FOUND|P20(25|02)|Unique|23505|AbortError|NoSuchKey'}
    - has: {field: consequence, pattern: $BRANCH}
    - any: [{has: {field: alternative, pattern: $OTHER}}, {not: {has: {kind: else_clause}}}]
  inside:
    kind: statement_block
    pattern: $HANDLING
    inside:
      pattern: $CLAUSE
      any:
        - {kind: catch_clause, follows: {regex: '\bawait |Sync\('}}
        - {kind: arrow_function, inside: {inside: {kind: call_expression, has: {field: function, regex: '\.catch$'}}}}
let:
  rethrow: '^\s*(else\s*)?\{?\s*throw (e|err|error);?\s*\}?\s*$'
  negative: "{{ 'yes' if TEST is matching('!==?|^\\\\(!') }}"
  left: >-
    {% if negative %}{{ CLAUSE | remove(MATCH) }}{% else %}{{ CLAUSE | put(HANDLING, BRANCH | here) }}{% endif %}
  # Imports and outer variables that only this code uses.
  orphans: >-
    {% for word in TEST | findall('(?<![\\w.])[A-Za-z_]\\w*(?=[(.`])|\\b[A-Z]\\w+(?:Error|Exception)\\b') %}{% set use = '(?<![\\w./-])' ~ word ~ '\\b' %}{{
    word if file | findall(use) | length == TEST | findall(use) | length + 1 and word is not matching('^(e|err|error|console)$')
    }}{% endfor %}
where:
  # One plain error in place of another changes only the message.
  - HANDLING is not matching('throw new Error\\(')
  - not orphans and (rest.strip() or OTHER)
  - >-
    BRANCH is matching(rethrow) and not OTHER and rest is not matching('\\bif \\(|throw (e|err|error)\\b') if negative else
    HANDLING is matching('^\\{\\s*if ') and HANDLING | findall('\\bif \\(') | length == 1 and BRANCH.startswith('{')
    and (OTHER ~ rest) is matching(rethrow) and (OTHER or BRANCH is leaving) and BRANCH is not matching('throw (e|err|error)\\b')
bug:
  CLAUSE: >-
    {{ left | sub('^catch \\((\\w+)\\b[^)]*\\)(?![\\s\\S]*\\b\\1\\b)', 'catch') | sub('^\\((\\w+)(: \\w+)?\\)(?= =>)(?![\\s\\S]*\\b\\1\\b)', '()') }}
examples:
  match:
    - |
      async function readNotes(path: string) {
        try {
          return await readFile(path, "utf8");
        } catch (error) {
          if (error.code !== "ENOENT") throw error;
          return "";
        }
      }
    - |
      async function findNote(id: string) {
        try {
          return await api.get(id);
        } catch (error) {
          if (error.status === 404) {
            return null;
          }
          throw error;
        }
      }
  skip:
    - |
      async function findNote(id: string) {
        try {
          return await api.get(id);
        } catch (error) {
          if (error.status === 404) {
            forget(id);
          }
          throw error;
        }
      }
