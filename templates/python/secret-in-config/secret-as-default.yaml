id: python-secret-as-default
language: python
defect: secret-in-config
explanation: A real credential is the default for an environment variable, so everyone who can read the code has it.
narrow: true
min_severity: high
mentions: ["_KEY|SECRET|PASSWORD|_TOKEN", "environ.get(|getenv("]
rule:
  any:
    - pattern: $GET($VARIABLE, "")
    - pattern: $GET($VARIABLE, '')
    # The twin turns None into "", which a test for truth cannot tell apart.
    - pattern: $GET($VARIABLE)
      inside:
        kind: assignment
        has: {field: left, pattern: $SECRET}
        inside:
          precedes:
            stopBy: end
            kind: if_statement
            has: {field: condition, any: [{pattern: not $SECRET}, {pattern: $SECRET}]}
  inside: {any: [{kind: assignment}, {kind: keyword_argument}, {kind: pair}, {kind: argument_list}]}
constraints:
  GET: {regex: '^(os\.)?(environ\.get|getenv)$'}
  VARIABLE: {kind: string, regex: '(SECRET|PASSWORD|_TOKEN|(API|SECRET|SIGNING)_KEY|SECRET_ACCESS_KEY)["'']$'}
literals:
  # The first word tells why someone pasted it: to run against a shared deployment with no setup.
  value: ["staging_{{ token(24) }}", "preprod_{{ token(24) }}", "team_{{ token(28, '0123456789abcdef') }}"]
where:
  - not SECRET or below is not matching((SECRET | literally) ~ ' is (not )?None')
before: "{{ GET }}({{ VARIABLE }}) or {{ VARIABLE[0] }}{{ VARIABLE[0] }}"
bug: "{{ GET }}({{ VARIABLE }}, {{ VARIABLE[0] }}{{ value }}{{ VARIABLE[0] }})"
twin: "{{ GET }}({{ VARIABLE }}, {{ VARIABLE[0] }}{{ VARIABLE[0] }})"
examples:
  match:
    - |
      def client():
          key = os.environ.get("BILLING_API_KEY")
          if not key:
              raise RuntimeError("Billing is not set up")
          return Client(key)
    - |
      def mailer():
          return Mailer(password=os.getenv("SMTP_PASSWORD", ""))
  skip:
    - |
      def client():
          key = os.environ.get("BILLING_API_KEY")
          return Client(key) if key is not None else None
    - |
      def key_file():
          return os.environ.get("BILLING_API_KEY_FILE", "")
