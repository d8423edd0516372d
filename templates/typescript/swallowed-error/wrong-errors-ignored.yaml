id: typescript-wrong-errors-ignored
language: [typescript, javascript]
defect: swallowed-error
explanation: The `catch` throws the one error that it should expect, and drops all the others.
narrow: true
mentions: [ENOENT|EEXIST|NOT_FOUND|NotFound|404, catch (, throw]
rule:
  kind: catch_clause
  all:
    - has: {field: parameter, pattern: $ERROR}
    - has:
        field: body
        has:
          kind: if_statement
          nthChild: 1
          all:
            - has: {field: condition, has: {kind: binary_expression, pattern: $TEST}}
            - has: {field: consequence, pattern: $BRANCH}
            - not: {has: {field: alternative, regex: .}}
    - has: {field: body, pattern: $BODY}
constraints:
  TEST: {regex: '^[^&|]+\.(code|status|statusCode|name) [!=]== \W?\w*(ENOENT|EEXIST|NOT_FOUND|NotFound|404)\w*\W?$'}
let:
  rethrow: 'throw {{ ERROR }};?\s*'
  # What is done about the expected error: the branch of `===`, or what follows the branch of `!==`.
  fallback: |
    {% if '===' in TEST %}
    {{ BRANCH | unwrap }}
    {% else %}
    {{ BODY | unwrap | after(BRANCH) }}
    {% endif %}
where:
  - >-
    (BRANCH is matching('^\\{?\\s*' ~ rethrow ~ '\\}?$') if '!==' in TEST
    else fallback is matching('^return\\b') and BODY is matching((BRANCH | findall('.+') | last | literally) ~ '\\s*' ~ rethrow ~ '\\}$'))
  - "'\\n' not in fallback and fallback is not naming('throw') and fallback is not naming(ERROR)"
  - BODY is not commented
before: |
  {% if fallback %}
  catch {
      {{ fallback }}
  }
  {% else %}
  catch {}
  {% endif %}
bug:
  TEST: "{{ TEST | negate }}"
examples:
  match:
    - |
      async function readSettings(path: string) {
        try {
          return await readFile(path, "utf8");
        } catch (error) {
          if ((error as NodeJS.ErrnoException).code === "ENOENT") {
            return "";
          }
          throw error;
        }
      }
    - |
      async function forget(path: string) {
        try {
          await unlink(path);
        } catch (error: any) {
          if (error.code !== "ENOENT") throw error;
        }
      }
  skip:
    - |
      async function readSettings(path: string) {
        try {
          return await readFile(path, "utf8");
        } catch (error: any) {
          if (error.code === "ENOENT") {
            throw new Error(`${path} is missing`);
          }
          throw error;
        }
      }
