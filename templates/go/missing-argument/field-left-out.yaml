id: go-field-left-out
language: go
defect: missing-argument
explanation: The literal leaves a field at its zero value, although a parameter was meant for it or the change sets or declares it elsewhere.
narrow: true
omission: true
mentions: [": "]
rule:
  kind: keyed_element
  all:
    - has: {field: key, pattern: $KEY, regex: '^\w+$'}
    - has: {field: value, pattern: $VALUE}
    - not: {regex: '\n'}
    - inside:
        pattern: $LIST
        has: {nthChild: 2}
        inside: {kind: composite_literal, has: {field: type, pattern: $TYPE}}
where:
  - >-
    unused or (VALUE is matching('^[a-z]\\w*\\.[A-Z][\\w.]*(\\(\\))?$') and (
    added is matching('(?m)^\\t' ~ KEY ~ ' +\\S')
    or elsewhere is matching(TYPE | literally ~ '\\{[^{}]*\\b' ~ KEY ~ ': +' ~ VALUE | literally)))
  # The value is the function's own data. A constant may be the zero value, and what a constructor stores may never be read.
  - name is not matching('^[nN]ew') and (unused or above is matching('(?<![.\\w])' ~ VALUE.partition('.')[0] ~ '\\b(?!\\.)'))
  # gofmt lines the values up after the longest key.
  - "'\n' not in LIST or LIST | findall('(?m)^\\\\s*\\\\w{%d,}:' % KEY | length) | length > 1"
bug:
  LIST: "{{ LIST | remove(MATCH) }}"
examples:
  match:
    - |
      func connect(address string, timeout time.Duration) *Client {
      	return &Client{
      		address: address,
      		timeout: timeout,
      	}
      }
  skip:
    - |
      func NewClient() *Client {
      	return &Client{address: "localhost", retries: 3}
      }
