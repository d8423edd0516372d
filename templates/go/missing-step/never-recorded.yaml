id: go-never-recorded
language: go
defect: missing-step
explanation: The collection or counter is read, and this path never adds to it.
narrow: true
omission: true
mentions: ["for ", "append(|] = |++|+= | = true"]
rule:
  inside: {stopBy: end, kind: for_statement}
  not: {any: [{regex: '\n'}, {inside: {kind: for_clause}}]}
  any:
    - {kind: inc_statement, has: {kind: identifier, pattern: $STORE}}
    - kind: assignment_statement
      regex: '^\w+( = (append\(|true$)|\[.*\] = | \+= )'
      has: {field: left, has: {any: [{kind: identifier, pattern: $STORE}, {has: {field: operand, pattern: $STORE}}]}}
let:
  others: "{{ above | sub('(?s).*(\\\\b' ~ STORE ~ ' :=|\\\\bvar ' ~ STORE ~ ')', '') }}{{ below }}"
where:
  - above is matching('\\bvar ' ~ STORE ~ ' [^=\\n]+\\n|\\b' ~ STORE ~ ' := (make\\(|0\\n|false|.*\\{\\}\\n)')
  - others is naming(STORE) and others is not matching('(?i)\\b(s?log|debug).*' ~ STORE)
  - others is not matching('\\b' ~ STORE ~ '((\\[.*\\])? [+|]?= |\\+\\+)|&' ~ STORE)
  # An empty block would give it away.
  - above is not matching('[{:]\\s*$') or rest.strip()
  # A result that is always empty would be glaring.
  - MATCH is not matching('append\\(') or others is matching('\\bif .*\\b' ~ STORE)
  # An item that is only listed twice may do no harm.
  - MATCH is not matching('\\] = (true|struct)') or (above ~ below) is not matching('append\\(')
  # A cache only saves time.
  - above is not matching('\\w\\w, \\w+ := ' ~ STORE ~ '\\[')
bug: ""
examples:
  match:
    - |
      func notify(channels []Channel) {
      	seen := map[string]bool{}
      	for _, channel := range channels {
      		if seen[channel.Address] {
      			continue
      		}
      		seen[channel.Address] = true
      		channel.Send()
      	}
      }
  skip:
    - |
      func names(checks []Check) []string {
      	var found []string
      	for _, check := range checks {
      		found = append(found, check.Name)
      	}
      	return found
      }
    - |
      func greet(links []Link) {
      	owners := map[int]*User{}
      	for _, link := range links {
      		owner, ok := owners[link.Owner]
      		if !ok {
      			owner = load(link.Owner)
      			owners[link.Owner] = owner
      		}
      		owner.Greet()
      	}
      }
