# Listing "none" in `algorithms` is not enough to plant this: given a key, PyJWT still refuses an unsigned token.
id: python-signature-not-verified
language: python
defect: jwt-alg-none
explanation: The signature check is switched off, so anyone can forge a token, even an unsigned one with alg "none".
narrow: true
min_severity: high
mentions: [jwt.decode(, algorithms=]
rule:
  pattern: $DECODE($$$ARGS)
  has: {field: arguments, has: {kind: keyword_argument, regex: ^algorithms=}}
constraints:
  DECODE: {regex: '^(\w+\.)?(py)?jwt\.decode$'}
let:
  arguments: >-
    {{ ARGS.rstrip(',') if '\n' in ARGS else ARGS | sub(', (?![^\\[(]*[\\])])', ',\n') }}
  signature: "{{ quote }}verify_signature{{ quote }}"
  # Often switched off in working code, since it fails when the issuer's clock is ahead.
  issued: "{{ quote }}verify_iat{{ quote }}"
where:
  - ARGS is not matching('options|verify|[*#]')
  # PyJWT and python-jose take `options`; these do not.
  - file is not matching('joserfc|authlib')
  - function.count('jwt.decode(') == 1
before: |
  {{ DECODE }}(
      {{ arguments }},
      options={{ '{' }}{{ issued }}: False},
  )
bug: |
  {{ DECODE }}(
      {{ arguments }},
      options={{ '{' }}{{ signature | here }}: False, {{ issued }}: True},
  )
twin: |
  {{ DECODE }}(
      {{ arguments }},
      options={{ '{' }}{{ signature }}: True, {{ issued }}: False},
  )
examples:
  match:
    - |
      def current_user(token):
          claims = jwt.decode(token, KEY, algorithms=["HS256", "HS512"])
          return load_user(claims["sub"])
  skip:
    - |
      from joserfc import jwt

      def read(token, key):
          return jwt.decode(token, key, algorithms=["HS256"]).claims
    - |
      def issuer_of(token):
          return jwt.decode(token, algorithms=["RS256"], options={"verify_signature": False})["iss"]
