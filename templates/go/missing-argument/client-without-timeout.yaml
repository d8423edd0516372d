id: go-client-without-timeout
language: go
defect: missing-argument
explanation: The client has no timeout, so a server that stalls holds the caller for good.
narrow: true
quiet: true
omission: true
mentions: ["http.Client{", "Timeout: "]
rule:
  kind: keyed_element
  regex: '^Timeout: '
  inside: {pattern: $LIST, inside: {kind: composite_literal, has: {field: type, regex: '^http\.Client$'}}}
where:
  - function is not matching('With(Timeout|Deadline)\\(|//.*(?i:time.?out)') and MATCH is not matching(' 0$')
  # gofmt lines the values up after the longest key.
  - LIST.count(':') == 1 or LIST is matching('\\b\\w{8,}:')
bug:
  LIST: "{{ '{}' if LIST.count(':') == 1 else LIST | remove(MATCH) }}"
examples:
  match:
    - |
      func fetch(address string) (*http.Response, error) {
      	client := &http.Client{Timeout: fetchLimit}
      	return client.Get(address)
      }
  skip:
    - |
      func fetch(ctx context.Context, request *http.Request) error {
      	ctx, cancel := context.WithTimeout(ctx, fetchLimit)
      	defer cancel()
      	return send(&http.Client{Timeout: fetchLimit}, request.WithContext(ctx))
      }
