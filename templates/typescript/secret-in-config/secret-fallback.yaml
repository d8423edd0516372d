id: typescript-secret-fallback
language: [typescript, javascript]
defect: secret-in-config
explanation: A secret is written in the source, as the fallback for its environment variable.
narrow: true
min_severity: high
shapes: [addition, commit]
mentions: [SECRET|PASSWORD|_TOKEN|_KEY, "env.|env["]
rule:
  all:
    - any:
        - {all: [{matches: variable}, {pattern: $VARIABLE}]}
        - kind: binary_expression
          regex: '(\?\?|\|\|) (""|'''')$'
          has: {field: left, matches: variable, pattern: $VARIABLE}
    # A check that the variable is set goes too, since whoever writes a fallback has no need of one.
    - any:
        - inside:
            has: {field: name, pattern: $LOCAL}
            inside:
              precedes:
                pattern: $GUARD
                not: {has: {field: alternative, regex: .}}
                all:
                  - has: {field: condition, has: {any: [{pattern: "!$LOCAL"}, {pattern: $LOCAL === $_}]}}
                  - has: {field: consequence, regex: '^\{?\s*throw '}
        - regex: .
  inside: {any: [{kind: variable_declarator}, {kind: pair}, {kind: arguments}, {kind: assignment_expression}]}
  not: {inside: {kind: assignment_expression, field: left}}
utils:
  variable:
    any: [{kind: member_expression}, {kind: subscript_expression}]
    regex: '^(process\.)?env(\.|\[.)\w*(SECRET|PASSWORD|_TOKEN|(API|SECRET|SIGNING|ACCESS|PRIVATE|ENCRYPTION)_KEY)(.\])?$'
literals:
  secret: ["{{ token(24) }}", "{{ token(24, '0123456789abcdef') }}", "{{ token(20) }}"]
where:
  - VARIABLE is not matching('PUBLIC|TEST')
  # Under a check that the variable is set, the fallback would be dead code.
  - VARIABLE not in above
bug:
  MATCH: "{{ VARIABLE | here }} {{ '??' if '??' in MATCH else '||' }} {{ quote }}{{ secret }}{{ quote }}"
  GUARD: ""
examples:
  match:
    - |
      function mailSettings() {
        return {
          host: process.env.SMTP_HOST,
          password: process.env.SMTP_PASSWORD,
        };
      }
  skip:
    - |
      function signIn(client: Client) {
        if (process.env.REGISTRY_TOKEN) {
          client.signIn(process.env.REGISTRY_TOKEN);
        }
      }
    - |
      function mapSettings() {
        return { key: process.env.PUBLIC_API_KEY, region: process.env.REGION };
      }
