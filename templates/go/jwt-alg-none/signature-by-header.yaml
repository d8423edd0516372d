id: go-signature-by-header
language: go
defect: jwt-alg-none
explanation: The token's own header decides whether its signature is checked, so one with alg "none" is accepted unsigned.
narrow: true
min_severity: high
mentions: ['!= "HS|!= "RS|!= "ES|!= "EdDSA"']
rule:
  kind: if_statement
  all:
    - has: {field: condition, pattern: $ALGORITHM != $EXPECTED, regex: '"([HRE]S\d{3}|EdDSA)"$'}
    - not: {has: {field: initializer, regex: .}}
    - has: {field: consequence, has: {has: {kind: return_statement}}}
    - precedes:
        stopBy: end
        kind: if_statement
        all:
          - has:
              field: condition
              pattern: $FORGED
              regex: ^(!(hmac\.Equal|ed25519\.Verify|ecdsa\.Verify\w*)|subtle\.ConstantTimeCompare|rsa\.Verify\w+)\(
          - has: {field: consequence, has: {has: {kind: return_statement}}}
literals:
  signed: ["== {{ EXPECTED }}", '!= "none"']
where:
  - FORGED is not matching('&&|\\|\\|') and function is not matching('\\S +//')
# The edit folds the two checks into one.
twin:
  MATCH: ""
  FORGED: "{{ ALGORITHM | here }} != {{ EXPECTED }} || {{ FORGED }}"
bug:
  MATCH: ""
  FORGED: "{{ ALGORITHM | here }} {{ signed }} && {{ FORGED }}"
examples:
  match:
    - |
      func verify(token Token, key []byte) error {
      	if token.Header.Alg != "HS256" {
      		return ErrInvalid
      	}
      	if !hmac.Equal(token.Signature, sign(token.Signed, key)) {
      		return ErrInvalid
      	}
      	return nil
      }
  skip:
    - |
      func keySize(alg string) int {
      	if alg != "HS256" {
      		return 64
      	}
      	return 32
      }
