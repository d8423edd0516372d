id: python-check-depends-on-alg
language: python
defect: jwt-alg-none
explanation: The signature is checked only if the token names the expected algorithm, so one with alg "none" gets in unsigned.
narrow: true
min_severity: high
mentions: ['"alg"|''alg''', compare_digest(]
rule:
  kind: if_statement
  has: {field: condition, pattern: $ALG != $NAME}
  all:
    - matches: refusal
    - precedes:
        stopBy: end
        kind: if_statement
        matches: refusal
        has: {field: condition, all: [{pattern: $CHECK}, {pattern: not $MATCHES}]}
utils:
  refusal:
    not: {has: {field: alternative, regex: .}}
    has: {field: consequence, has: {regex: '^(raise\b|return( None| False)?$)'}}
constraints:
  ALG: {regex: '["'']alg["'']|^alg(orithm)?$'}
  MATCHES: {regex: '^(\w+\.)?compare_digest\('}
where:
  # The twin must be clean, and a default for the key is not.
  - function is not matching('(environ\\.get|getenv)\\([^,)]+, *[\'"]\\w')
bug:
  MATCH: ""
  CHECK: "{{ ALG | here }} == {{ NAME }} and not {{ MATCHES }}"
twin:
  MATCH: ""
  CHECK: not ({{ ALG }} == {{ NAME }} and {{ MATCHES }})
examples:
  match:
    - |
      def verify(token, key):
          header, claims, signed, signature = split(token)
          if header.get("alg") != "HS256":
              raise InvalidToken(token)
          expected = hmac.digest(key, signed, "sha256")
          if not hmac.compare_digest(signature, expected):
              raise InvalidToken(token)
          return claims
  skip:
    - |
      def verify(header, signed, signature):
          if header.get("alg") != "HS256":
              return False
          expected = sign(signed, os.getenv("JWT_SECRET", "dev"))
          if not hmac.compare_digest(signature, expected):
              return False
          return True
    - |
      def verify(token, key):
          header, claims, signed, signature = split(token)
          if header.get("alg") != "HS256":
              return verify_rsa(token)
          if not hmac.compare_digest(signature, hmac.digest(key, signed, "sha256")):
              raise InvalidToken(token)
          return claims
