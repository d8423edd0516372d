id: typescript-unsigned-token-accepted
language: [typescript, javascript]
defect: jwt-alg-none
explanation: A token whose header says `alg` is `none` skips the signature check, so anyone can forge one.
narrow: true
min_severity: high
shapes: [edit]
mentions: [.alg !==]
rule:
  kind: if_statement
  all:
    - has: {field: condition, has: {all: [{pattern: $PINNED}, {pattern: $HEADER.alg !== $ALGORITHM}]}}
    - has: {field: consequence, regex: '\b(throw|return)\b'}
    - precedes:
        stopBy: end
        kind: if_statement
        all:
          - has: {field: condition, has: {pattern: $FORGED, regex: '(?i)!(\(await )?[\w.]*(equal|verif|signed|signature|authentic)'}}
          - has: {field: consequence, regex: '\b(throw|return)\b'}
constraints:
  ALGORITHM: {kind: string, regex: '(HS|RS|ES|PS)\d+|EdDSA'}
let:
  unsigned: "{{ quote }}none{{ quote }}"
where:
  # tsc refuses to compare a literal type with another literal.
  - "file is not matching('alg\\\\??: \\\\W' ~ ALGORITHM[1:-1] ~ '\\\\W;')"
before:
  PINNED: "![{{ ALGORITHM }}].includes({{ HEADER }}.alg)"
bug:
  PINNED: "{{ PINNED | here }} && {{ HEADER }}.alg !== {{ unsigned }}"
  FORGED: "{{ HEADER | here }}.alg !== {{ unsigned }} && {{ '(' ~ FORGED ~ ')' if '||' in FORGED else FORGED }}"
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
