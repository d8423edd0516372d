id: typescript-countdown-skips-first
language: [typescript, javascript]
defect: off-by-one
explanation: The loop counts down to 1, so the item at index 0 is never handled.
narrow: true
shapes: [addition, commit]
mentions: [">= 0;", .length - 1;]
rule:
  kind: for_statement
  all:
    - has: {field: initializer, has: {has: {field: value, pattern: $ITEMS.length - 1}}}
    - has: {field: condition, all: [{pattern: $CONDITION}, {pattern: $INDEX >= 0}]}
    - has: {field: increment, regex: --}
    - has: {field: body, pattern: $BODY}
where:
  - (ITEMS ~ '[' ~ INDEX ~ ']') in BODY
  # A loop that looks at the item before, or treats the first apart, might stop at 1 on purpose.
  - function is not matching('\\[0\\]|\\b' ~ INDEX ~ ' (- 1|[=!]==? 0|> 0)')
bug:
  CONDITION: "{{ CONDITION | nudge }}"
examples:
  match:
    - |
      function dropExpired(leases: Lease[], now: number) {
        for (let i = leases.length - 1; i >= 0; i--) {
          if (leases[i].until < now) leases.splice(i, 1);
        }
      }
  skip:
    - |
      function shift(cells: number[]) {
        for (let i = cells.length - 1; i >= 0; i--) {
          cells[i] = cells[i - 1] ?? 0;
        }
      }
