id: go-fallback-secret
language: go
defect: secret-in-config
explanation: A credential is written into the source as a default, where anyone who can read the code has it.
narrow: true
min_severity: high
mentions: ["PASSWORD\")|SECRET\")|TOKEN\")|_KEY\")", "os.Getenv("]
rule:
  kind: if_statement
  all:
    - has: {field: condition, pattern: $VALUE == ""}
    - not: {any: [{has: {field: initializer, regex: .}}, {has: {field: alternative, regex: .}}]}
    - has: {field: consequence, has: {has: {kind: return_statement, pattern: $REFUSAL}}}
    - follows:
        regex: '^[\w.]+ :?= os\.Getenv\("\w*(PASSWORD|SECRET|TOKEN|(API|SIGNING|ACCESS|PRIVATE)_KEY)"\)$'
        has: {field: left, has: {pattern: $VALUE}}
literals:
  secret: ["{{ token(24) }}", "{{ token(32) }}", "{{ token(40, '0123456789abcdef') }}"]
where:
  - MATCH.count('\n') == 2 and REFUSAL is matching('[eE]rr')
before: ""
bug:
  REFUSAL: '{{ VALUE }} = "{{ secret }}"'
examples:
  match:
    - |
      func newMailer() (*Mailer, error) {
      	password := os.Getenv("SMTP_PASSWORD")
      	if password == "" {
      		return nil, ErrNoPassword
      	}
      	return &Mailer{password: password}, nil
      }
  skip:
    - |
      func newCache() (*Cache, error) {
      	prefix := os.Getenv("CACHE_KEY")
      	if prefix == "" {
      		return nil, ErrNoPrefix
      	}
      	return &Cache{prefix: prefix}, nil
      }
