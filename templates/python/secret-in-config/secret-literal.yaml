id: python-secret-literal
language: python
defect: secret-in-config
explanation: A real credential is written in the source, so everyone who can read the code has it.
narrow: true
min_severity: high
mentions: ["_KEY|SECRET|PASSWORD|_TOKEN", "environ|getenv("]
rule:
  any:
    - pattern: os.environ[$VARIABLE]
    - pattern: os.environ.get($VARIABLE)
    - pattern: os.getenv($VARIABLE)
  inside:
    any:
      - {kind: assignment, has: {field: left, pattern: $HOLDER}}
      - {kind: keyword_argument, has: {field: name, pattern: $HOLDER}}
      - {kind: pair, has: {field: key, pattern: $HOLDER}}
constraints:
  VARIABLE: {kind: string, regex: '(SECRET|PASSWORD|_TOKEN|(API|SECRET|SIGNING)_KEY|SECRET_ACCESS_KEY)["'']$'}
  # With the variable's name gone, this is what says that the text is a secret.
  HOLDER: {regex: '(?i)secret|password|token|(api|signing)_?key', not: {regex: environ}}
literals:
  value: ["{{ token(24) }}", "{{ token(36) }}", "{{ token(44, '0123456789abcdef') }}"]
where:
  # Nobody tests whether a literal is set, or says that it comes from the environment.
  - function.count(VARIABLE[1:-1]) == 1 and function is not matching('(?i)\\benv(ironment)?\\b')
  - below is not matching('\\b(if|and|or|not|assert) .*' ~ (HOLDER | literally) ~ '\\b')
bug: "{{ VARIABLE[0] }}{{ value }}{{ VARIABLE[0] }}"
examples:
  match:
    - |
      def connect(host):
          return Database(host, user="reports", password=os.environ["REPORTS_PASSWORD"])
  skip:
    - |
      def client():
          token = os.getenv("BILLING_TOKEN")
          if token is None:
              raise RuntimeError("Billing is not set up")
          return Client(token)
    - |
      def client():
          value = os.environ["BILLING_TOKEN"]
          return Client(value)
