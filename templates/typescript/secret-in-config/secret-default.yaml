id: typescript-secret-default
language: [typescript, javascript]
defect: secret-in-config
explanation: The default that was added for an environment variable is a working secret.
min_severity: high
shapes: [edit]
mentions: [SECRET|PASSWORD|_TOKEN|_KEY, "env.|env["]
rule:
  kind: binary_expression
  all:
    - has:
        field: left
        pattern: $VARIABLE
        regex: '^(process\.)?env(\.|\[.)\w*(SECRET|PASSWORD|_TOKEN|(API|SECRET|SIGNING|ACCESS|PRIVATE|ENCRYPTION)_KEY)(.\])?$'
    - has: {field: right, pattern: $EMPTY, kind: string, regex: ^..$}
  inside: {kind: variable_declarator, has: {field: name, pattern: $LOCAL}}
literals:
  secret: ["{{ token(24) }}", "{{ token(24, '0123456789abcdef') }}", "{{ token(20) }}"]
where:
  - VARIABLE is not matching('PUBLIC|TEST') and MATCH is matching('\\?\\?|\\|\\|')
  # An empty secret is safe only where it is refused.
  - below is matching('if \\(.*(!' ~ LOCAL ~ '\\b|\\b' ~ LOCAL ~ '(\\.length <| === ))')
before: "{{ VARIABLE }}"
bug:
  EMPTY: "{{ quote }}{{ secret }}{{ quote }}"
examples:
  match:
    - |
      function signingKey() {
        const key = process.env.COOKIE_SECRET ?? "";
        if (!key) throw new Error("COOKIE_SECRET is not set");
        return key;
      }
  skip:
    - |
      function signingKey() {
        const key = process.env.COOKIE_SECRET ?? "";
        return createSecretKey(key);
      }
