id: typescript-signature-by-header
language: [typescript, javascript]
defect: jwt-alg-none
explanation: The signature is checked only if the token's own header asks for that, so one with `alg` `none` passes.
narrow: true
min_severity: high
shapes: [addition, commit]
mentions: [.alg !==]
rule:
  kind: if_statement
  not: {has: {kind: else_clause}}
  all:
    - has: {field: condition, has: {pattern: $HEADER.alg !== $ALGORITHM}}
    - has: {field: consequence, regex: '\b(throw|return)\b'}
    - precedes:
        stopBy: end
        kind: if_statement
        all:
          - has: {field: condition, has: {pattern: $FORGED, regex: '(?i)!(\(await )?[\w.]*(equal|verif|signed|signature|authentic)'}}
          - has: {field: consequence, regex: '\b(throw|return)\b'}
constraints:
  ALGORITHM: {kind: string, regex: '(HS|RS|ES|PS)\d+|EdDSA'}
bug:
  MATCH: ""
  FORGED: "{{ HEADER | here }}.alg === {{ ALGORITHM }} && {{ '(' ~ FORGED ~ ')' if '||' in FORGED else FORGED }}"
examples:
  match:
    - |
      function readClaims(token: string, key: string) {
        const [head, body, signature] = token.split(".");
        const header = decode(head);
        if (header.alg !== "HS256") {
          throw new Error("Unsupported algorithm");
        }
        if (!safeEqual(signature, sign(`${head}.${body}`, key))) {
          throw new Error("Bad signature");
        }
        return decode(body);
      }
  skip:
    - |
      function describeKey(key: Jwk) {
        if (key.alg !== "RS256") {
          return "other";
        }
        return `RSA ${key.kid}`;
      }
