id: typescript-no-default
language: [typescript, javascript]
defect: missing-fallback
explanation: With no default, a missing value stays undefined, and the code that uses it throws or gets NaN.
# Not narrow: whether the value is ever missing depends on the callers, so it takes a test to show a bug.
omission: true
mentions: [[" ?? ", " || "]]
rule:
  all:
    - any:
        - {matches: fallback, not: {inside: {any: [{kind: parenthesized_expression}, {kind: binary_expression}]}}}
        - {kind: parenthesized_expression, has: {matches: fallback}, not: {inside: {kind: if_statement}}}
    - any:
        - inside: {kind: variable_declarator, field: value, has: {field: name, kind: identifier, pattern: $TARGET}}
        - not: {inside: {kind: variable_declarator, has: {field: name, kind: identifier}}}
utils:
  fallback:
    kind: binary_expression
    all:
      - has: {field: operator, regex: '^(\?\?|\|\|)$'}
      - has: {field: left, pattern: $VALUE, not: {any: [{kind: binary_expression}, {kind: parenthesized_expression}]}}
      - has: {field: right, pattern: $DEFAULT, regex: '^(\[\]|\{\}|\d+|''''|"")$'}
needed_by: '{% if TARGET %}(?<![\w.''"]){{ TARGET }}\b(?![:=]){% else %}\A{% endif %}'
let:
  before_use: "{{ between if TARGET else above }}"
  after_use: "{{ below[between | length + TARGET | length:] }}"
where:
  # A chain that ends early would go on ending early once its brackets were gone.
  - TARGET or '?.' not in VALUE or after_use is not matching('^[.\\[]')
  - >-
    after_use is matching('^(\\.\\w|\\[| [-+*/] )')
    or before_use is matching('( of |\\[\\.\\.\\.|Object\\.(keys|values|entries)\\(|\\} = | [-+*/]=? )$')
  # The reader must be able to see that it may be missing.
  - >-
    VALUE is matching('\\?\\.|\\.(get|find|match|getItem|getAttribute|pop|shift)\\(|\\]$|^process\\.env')
    or elsewhere is matching('\\b' ~ VALUE.split('.')[-1] | literally ~ '\\?:')
    or above is matching('\\b' ~ VALUE | literally ~ '\\b.*\\} = use')
bug: "{{ VALUE }}"
examples:
  match:
    - |
      function tally(counts: Record<string, number>, key: string) {
        counts[key] = (counts[key] ?? 0) + 1;
      }
    - |
      function names(team?: Team) {
        const members = team?.members ?? [];
        return members.map((member) => member.name);
      }
  skip:
    - |
      function names(team?: Team) {
        return (team?.members ?? []).map((member) => member.name);
      }
    - |
      function reasons(error: Failure) {
        return Object.values(error.reasons ?? {});
      }
      function fields(error: Failure) {
        return Object.keys(error.reasons ?? {});
      }
