id: go-no-else
language: go
defect: missing-fallback
explanation: No branch gives the variable a value in the remaining case, so its zero value is used.
narrow: true
omission: true
mentions: ["} else {|default:", "var "]
rule:
  any:
    - {kind: block, follows: {regex: ^else$}, inside: {kind: if_statement, pattern: $CHOICE}}
    - {kind: default_case, inside: {pattern: $CHOICE}}
  has: {has: {kind: assignment_statement, regex: '^\w+ = ', has: {field: left, pattern: $VALUE}}}
needed_by: '(?<![\w."]){{ VALUE }}\b(?! ?=)'
where:
  - MATCH.count('\n') < 3 and VALUE != 'err' and MATCH is not matching('= (""|0|nil|false)\\s')
  - above is matching('\\bvar ' ~ VALUE ~ ' [^=\\n]+\\n\\s*' ~ CHOICE.partition('\n')[0] | literally)
bug:
  CHOICE: "{{ CHOICE | upto(MATCH) | sub('\\\\s*(else\\\\s*)?$', '', 1) }}{{ '\n}' if MATCH.startswith('default') }}"
examples:
  match:
    - |
      func address(host string, secure bool) string {
      	var scheme string
      	if secure {
      		scheme = "https"
      	} else {
      		scheme = "http"
      	}
      	return scheme + "://" + host
      }
  skip:
    - |
      func address(host string, secure bool) string {
      	var suffix string
      	if secure {
      		suffix = "s"
      	} else {
      		suffix = ""
      	}
      	return "http" + suffix + "://" + host
      }
