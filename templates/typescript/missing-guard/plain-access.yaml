id: typescript-plain-access
language: [typescript, javascript]
defect: missing-guard
explanation: The value may be missing, and is read with `.` where it needs `?.`.
# Not narrow: whether the value is ever missing depends on the callers, so it takes a test to show a bug.
omission: true
mentions: ["?."]
rule:
  kind: member_expression
  regex: '^[\w.]+\?\.\w+$'
  has: {field: object, pattern: $VALUE}
  # Without `?.` here, the rest of the chain would look odd.
  not: {inside: {regex: '\?\..*\?\.', any: [{kind: member_expression}, {kind: call_expression}]}}
let:
  value: '(?<![\w.]){{ VALUE | literally }}'
where:
  # The reader must be able to see that it may be missing.
  - >-
    above is matching(value ~ '(: [^=\\n]+)? = [^?\\n]*(\\.(find|match|exec|closest|pop|shift)\\(|(?i:headers|params|map)\\.get\\()')
    or above is matching(value ~ '(\\?:| = null[,)]|: [^=,\\n]*\\| (null|undefined))')
    or above is matching('\\{ data' ~ ('' if VALUE == 'data' else ': ' ~ VALUE | literally) ~ '\\b.*\\} = use')
  - above is not matching('(if \\(|&& |\\|\\| )!?' ~ value ~ '\\b|' ~ value ~ '(\\?\\.\\w+)? (&&|\\?) |if \\(.*[lL]oading')
  - above is not matching('(on|handle)[A-Z]\\w* ?=[^;]*$')
  # A condition right above may already imply that it is there.
  - above is not matching('(\\?|&&)\\s+$')
  # It is read above with no check, or it comes from a fixed table.
  - above is not matching(value ~ '(\\.\\w| = [A-Z_]+\\.(find|get)\\()')
bug: "{{ MATCH.replace('?.', '.') }}"
examples:
  match:
    - |
      function planName(plans: Plan[], id: string) {
        const plan = plans.find((it) => it.id === id);
        return plan?.name ?? "Free";
      }
  skip:
    - |
      function planName(plan: Plan) {
        return plan?.name ?? "Free";
      }
    - |
      function teamName(member: Member) {
        const team = member.share?.team;
        return team?.name;
      }
    - |
      function mime(codec: string) {
        const probe = PROBES.find((it) => it.codec === codec);
        return probe?.mime;
      }
