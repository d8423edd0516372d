id: go-always-applied
language: go
defect: missing-condition
explanation: An optional value is applied even when it was not given, unlike those around it.
narrow: true
omission: true
mentions: [' != nil {| != "" {| > 0 {| != 0 {']
rule:
  kind: if_statement
  all:
    - has:
        field: condition
        pattern: $TEST
        any: [{pattern: $VALUE != nil}, {pattern: $VALUE != ""}, {pattern: $VALUE > 0}, {pattern: $VALUE != 0}]
    - has: {field: consequence, pattern: $BODY}
    - not: {any: [{has: {field: initializer, regex: .}}, {has: {field: alternative, regex: .}}]}
constraints:
  VALUE: {regex: '^[\w.]+$'}
where:
  - MATCH.count('\n') == 2 and BODY is not leaving and VALUE != 'err' and BODY is not matching(':=|//')
  - >-
    BODY is matching('\\*' ~ VALUE | literally ~ '\\b')
    or BODY is matching(' [/%] (\\w+\\()?' ~ VALUE | literally ~ '\\b')
    or ('nil' not in TEST and BODY is matching('\\.(Set|Add|With\\w+|Where|Limit)\\(.*\\b' ~ VALUE | literally ~ '\\)')
    and (above ~ below) is matching('if [\\w.]+' ~ TEST.removeprefix(VALUE) | literally ~ ' \\{\\n(?!\\s*return)'))
bug: "{{ MATCH | unwrap }}"
examples:
  match:
    - |
      func (c *Changes) Apply(user *User) {
      	if c.Name != nil {
      		user.Name = *c.Name
      	}
      }
  skip:
    - |
      func (c *Changes) Apply(user *User) {
      	if c.Tags != nil {
      		user.Tags = c.Tags
      	}
      }
    - |
      func fill(file *File, track Track) {
      	if track.Size > 0 {
      		file.Size = track.Size
      	}
      	if track.Year > 0 {
      		file.Year = track.Year
      	}
      }
