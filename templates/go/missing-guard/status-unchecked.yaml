id: go-status-unchecked
language: go
defect: missing-guard
explanation: An error response from the server is treated as a successful one.
narrow: true
quiet: true
omission: true
mentions: [".StatusCode != |.StatusCode >|.StatusCode <|.StatusCode/"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, regex: '^\w+\.StatusCode( != (200|http\.StatusOK)| >=? | < |/100 != )'}
    - has: {field: consequence, pattern: $BODY}
    - not: {any: [{has: {field: initializer, regex: .}}, {has: {field: alternative, regex: .}}, {inside: {kind: if_statement}}]}
where:
  - BODY is leaving and rest.strip() and 'StatusCode' not in below and above is matching('\\.(Do|Get|Post\\w*|Head)\\(')
  # An answer that lacks what was asked for is refused anyway.
  - rest is not matching('if .*\\.\\w+ == ""|if len\\(\\w+\\..* == 0|return \\w+\\.(Success|Ok|OK)\\b')
  # Nor does an error page pass for an archive, a key or a picture.
  - rest is not matching('\\b(gzip|zip|tar|pem|x509|image)\\.\\w+\\(')
  # Whoever is handed the response can still read its status.
  - rest is not matching('return ' ~ MATCH[3:].partition('.')[0] ~ ',')
bug: ""
examples:
  match:
    - |
      func download(client *http.Client, address string) ([]byte, error) {
      	response, err := client.Get(address)
      	if err != nil {
      		return nil, err
      	}
      	defer response.Body.Close()
      	if response.StatusCode != http.StatusOK {
      		return nil, errUnavailable
      	}
      	return io.ReadAll(response.Body)
      }
    - |
      func notify(address string, message io.Reader) error {
      	response, err := http.Post(address, "text/plain", message)
      	if err != nil {
      		return err
      	}
      	defer response.Body.Close()
      	if response.StatusCode >= 400 {
      		return errRefused
      	}
      	return nil
      }
  skip:
    - |
      func body(response *http.Response) ([]byte, error) {
      	if response.StatusCode != http.StatusOK {
      		return nil, errUnavailable
      	}
      	return io.ReadAll(response.Body)
      }
    - |
      func get(address string) (*http.Response, error) {
      	response, err := http.Get(address)
      	if err != nil {
      		return nil, err
      	}
      	if response.StatusCode != http.StatusOK {
      		return nil, errUnavailable
      	}
      	return response, nil
      }
    - |
      func ticket(address string) (string, error) {
      	response, err := http.Get(address)
      	if err != nil {
      		return "", err
      	}
      	if response.StatusCode != http.StatusOK {
      		return "", errUnavailable
      	}
      	answer := read(response.Body)
      	if answer.Ticket == "" {
      		return "", errNoTicket
      	}
      	return answer.Ticket, nil
      }
