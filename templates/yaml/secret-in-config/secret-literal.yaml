id: yaml-secret-literal
language: yaml
defect: secret-in-config
explanation: A real credential is written in the config, so everyone who can read the repository has it.
narrow: true
min_severity: high
# Whether a real change to a workflow is sound can seldom be told from its diff, so it makes no clean twin.
shapes: [edit, addition]
mentions: ["${", "PASS|SECRET|TOKEN|KEY|pass|secret|token|key"]
rule:
  kind: flow_node
  # The whole value comes from a CI secret or from the environment.
  regex: '^["'']?(\$\{\{ *secrets\.\w+ *\}\}|\$\{\w+(:?\?[^}]*)?\})["'']?$'
  inside:
    kind: block_mapping_pair
    field: value
    has: {field: key, pattern: $KEY, regex: '(?i)(secret|password|_pass|token|(api|master|secret|signing)[-_]?key|secret_access_key)$'}
literals:
  value: ["{{ token(1, 'ghjkmnpqrstuvw') }}{{ token(23) }}", "{{ token(1, 'GHJKMNPQRTUVW') }}{{ token(35) }}"]
where:
  # The runner makes this token itself, so nobody has one to paste.
  - "'GITHUB_TOKEN' not in MATCH | upper"
bug: >-
  {{ MATCH | sub('\\$\\{.*\\}', value) }}
examples:
  match:
    - |
      database:
        image: postgres:16
        environment:
          POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    - |
      publish:
        steps:
          - run: make upload
            env:
              UPLOAD_TOKEN: ${{ secrets.UPLOAD_TOKEN }}
  skip:
    - |
      label:
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
    - |
      database:
        environment:
          POSTGRES_PASSWORD_FILE: ${PASSWORD_FILE}
