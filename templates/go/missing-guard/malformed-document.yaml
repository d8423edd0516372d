id: go-malformed-document
language: go
defect: missing-guard
explanation: A body from the network that does not decode is silently taken for an empty or half-filled value.
narrow: true
quiet: true
omission: true
mentions: ["Unmarshal(|.Decode(", ".Body", "err != nil {"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, regex: '^err != nil$'}
    - has: {field: consequence, pattern: $BODY}
    - not: {any: [{has: {field: alternative, regex: .}}, {inside: {kind: if_statement}}]}
    - any:
        - has: {field: initializer, matches: decoding}
        - {not: {has: {field: initializer, regex: .}}, follows: {matches: decoding, pattern: $STEP}}
utils:
  decoding: {regex: '^err :?= .*(Unmarshal|\.Decode)\(.*\)$', has: {field: right, pattern: $CALL}}
let:
  value: "{{ CALL | findall('(\\\\w+)\\\\)$') | join }}"
where:
  - value and BODY is leaving and BODY is naming('return') and rest is naming(value) and (above ~ CALL) is matching('\\.Body\\b')
  - not STEP or below is matching('(?s)^((?!\\berr\\b).)*\\berr :?= ') or below is not naming('err')
  - "':=' not in STEP or rest is not matching('\\\\berr = ')"
  # An empty value would be refused next, or be a nil pointer.
  - rest is not matching('(?i)\\bif .*\\b' ~ value ~ '\\b.*[=!]= |(valid|check|verif)\\w*\\(|if !' ~ value)
  - function is not matching('(?i)password') and path is not matching('(^|/)cmd/')
  # A caller can tell that a single text is empty.
  - function is not matching('^.*\\(string, error\\) \\{')
  - above is not matching('var ' ~ value ~ ' (\\*|map)') and rest is not matching('\\*' ~ value ~ '\\.|\\b' ~ value ~ '[\\w.]*\\[0\\]')
bug:
  STEP: "_ = {{ CALL }}"
  MATCH: "{{ '' if STEP else '_ = ' ~ CALL }}"
examples:
  match:
    - |
      func forecast(response *http.Response) (Forecast, error) {
      	var found Forecast
      	if err := json.NewDecoder(response.Body).Decode(&found); err != nil {
      		return found, err
      	}
      	return found, nil
      }
  skip:
    - |
      func token(response *http.Response) (string, error) {
      	var answer Answer
      	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
      		return "", err
      	}
      	if answer.Token == "" {
      		return "", errNoToken
      	}
      	return answer.Token, nil
      }
    - |
      func ticket(response *http.Response) (string, error) {
      	var answer Answer
      	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
      		return "", err
      	}
      	return answer.Ticket, nil
      }
