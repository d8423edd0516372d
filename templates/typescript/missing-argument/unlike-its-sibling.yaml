id: typescript-unlike-its-sibling
language: [typescript, javascript]
defect: missing-argument
explanation: The call lacks an argument that the same call has elsewhere in the change.
omission: true
mentions: ["transaction|signal|timezone|Id"]
rule:
  any: [{kind: shorthand_property_identifier}, {kind: pair, regex: '^\w+: [a-z][\w.]*$', not: {regex: ': (true|false|null|undefined)$'}}]
  # The diff does not show what the callee does without any other.
  regex: '^(transaction|signal|timezone|\w+Id)\b'
  inside:
    kind: object
    pattern: $LIST
    has: {nthChild: 3}
    not: {has: {kind: spread_element}}
    inside:
      kind: arguments
      inside: {has: {field: function, pattern: $CALLEE}, not: {regex: '(?i)^[\w.]*(log|console|warn|debug|track)'}}
where:
  - MATCH in elsewhere and elsewhere is matching(CALLEE | literally ~ '\\([^()]{0,400}?[{,]\\s+' ~ MATCH | literally ~ '(,| \\})')
  # An object behind several other arguments mostly holds labels, which the callee may never read.
  - above.rpartition(CALLEE ~ '(')[2] is not matching('^([^,{]*(\\{\\})?,){3}') or MATCH is matching('^(transaction|signal)\\b')
bug:
  LIST: "{{ LIST | remove(MATCH) }}"
examples:
  match:
    - |
      function visits(siteId: string, range: Range) {
        return query("visits", { siteId, range, limit: range.days });
      }
      function sessions(siteId: string, range: Range) {
        return query("sessions", { siteId, range, limit: 10 });
      }
  skip:
    - |
      function visits(siteId: string, range: Range) {
        return query("visits", { siteId, range });
      }
    - |
      function outer(from: number, to: number, id: string, fold: boolean) {
        return mark(from, to, {}, { nodeId: id, fold, target: "block" });
      }
      function inner(from: number, to: number, id: string) {
        return mark(from, to, {}, { nodeId: id, depth: 1, target: "head" });
      }
    - |
      function create(user: User, ip: string, name: string) {
        return context({ user, ip, name });
      }
      function destroy(user: User, ip: string, id: string) {
        return context({ user, ip, id });
      }
