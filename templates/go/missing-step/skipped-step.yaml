id: go-skipped-step
language: go
defect: missing-step
explanation: A step is missing, and the parameter that it would apply goes unused.
omission: true
rule:
  any: [{kind: expression_statement}, {kind: assignment_statement, regex: '^\w+[.\[]'}]
  not: {regex: '(?i)\b(s?log\w*|f?print\w*|warn\w*|debug\w*|sleep|close|flush|r?(un)?lock|metrics?|span|cancel|exit|stderr)\b|\n|= (nil|0|""|false)$'}
  inside: {kind: statement_list, has: {nthChild: 2}}
where:
  - unused and not MATCH.startswith(unused[0] ~ '.')
  # Without its last statement, or the one that uses a local, a function would too plainly do nothing.
  - MATCH is matching('^[\\w.]+ = (?!append)') or below | wordcount > 3 and above is not matching('\\b' ~ unused[0] ~ '(, \\w+)* :?= ')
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
    - |
      func serve() {
      	banner()
      	config.Load()
      	listen()
      }

      func scan() {
      	banner()
      	config.Load()
      	walk()
      }
