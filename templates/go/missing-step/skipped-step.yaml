id: go-skipped-step
language: go
defect: missing-step
explanation: A step is missing. A parameter that it would apply goes unused, or the same sequence has it elsewhere in the change.
narrow: true
omission: true
rule:
  any: [{kind: expression_statement}, {kind: assignment_statement, regex: '^\w+[.\[]'}]
  not: {regex: '(?i)\b(s?log\w*|f?print\w*|warn\w*|debug\w*|sleep|close|flush|r?(un)?lock|metrics?|span|cancel|exit|stderr)\b|\n|= (nil|0|""|false)$'}
  inside: {kind: statement_list, has: {nthChild: 2}}
let:
  before: "{{ above.rstrip().rpartition('\n')[2].strip() }}"
where:
  - >-
    (unused and not MATCH.startswith(unused[0] ~ '.'))
    or (MATCH in elsewhere and MATCH not in rest and before is matching('\\w.*[^{:]$') and not before.startswith('//')
    and elsewhere is matching(before | literally ~ '\\n\\s*' ~ MATCH | literally ~ '\\n'))
  # Without its last statement, or the one that uses a local, a function would too plainly do nothing.
  - not unused or MATCH is matching('^[\\w.]+ = (?!append)') or below | wordcount > 3 and above is not matching('\\b' ~ unused[0] ~ '(, \\w+)* :?= ')
bug: ""
examples:
  match:
    - |
      func (c *Client) Configure(host string, timeout time.Duration) {
      	c.timeout = timeout
      	c.connect()
      }
  skip:
    - |
      func (c *Client) Configure(reason string) {
      	log.Printf("reconnecting: %s", reason)
      	c.connect()
      }
    - |
      func run(first, second string) {
      	if first != "" {
      		command.Dir = root
      		command.Stderr = os.Stderr
      		command.Run(first)
      	}
      	if second != "" {
      		command.Dir = root
      		command.Stderr = os.Stderr
      	}
      }
