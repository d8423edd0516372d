id: typescript-swapped-branches
language: [typescript, javascript]
defect: inverted-flag
explanation: The two values changed places when the `if` became a conditional expression.
narrow: true
shapes: [edit]
mentions: [" ? ", " : "]
rule:
  any:
    - pattern: "return $FLAG ? $THEN : $OTHERWISE"
    - pattern: "const $TARGET = $FLAG ? $THEN : $OTHERWISE"
  inside: {kind: statement_block}
  has: {stopBy: end, kind: ternary_expression, pattern: $CHOICE}
constraints:
  FLAG: {regex: '^[\w.#]+$'}
  TARGET: {kind: identifier}
let:
  root: "{{ FLAG.split('.')[-1] if FLAG is matching('^(this|opt\\\\w*|config)\\\\.') else FLAG.split('.')[0] }}"
  lead: "{{ TARGET ~ ' =' if TARGET else 'return' }}"
where:
  - "'\\n' not in MATCH and '?' not in THEN ~ OTHERWISE and THEN != OTHERWISE and MATCH is not matching('^const \\\\w+:')"
  - THEN not in ('true', 'false') or OTHERWISE not in ('true', 'false')
  # A value that the branches use is not a flag, and tsc would refuse the swap.
  - (THEN ~ ' ' ~ OTHERWISE) is not naming(root)
  - path is not matching('tsx?$') or function is not matching('const ' ~ root ~ ' =[^;]*(typeof|instanceof| in |is[A-Z]\\w*\\(|[!=]=|!!)')
before: |
  {% if TARGET %}
  let {{ TARGET }}{{ semi }}
  {% endif %}
  if ({{ FLAG }}) {
      {{ lead }} {{ THEN }}{{ semi }}
  } else {
      {{ lead }} {{ OTHERWISE }}{{ semi }}
  }
bug:
  THEN: "{{ OTHERWISE }}"
  OTHERWISE: "{{ THEN }}"
examples:
  match:
    - |
      function endpoint(host: string, secure: boolean) {
        const scheme = secure ? "https" : "http";
        return `${scheme}://${host}`;
      }
  skip:
    - |
      function label(user?: User) {
        return user ? user.name : "guest";
      }
    - |
      function hasRows(rows: Row[]) {
        return rows.length ? true : false;
      }
