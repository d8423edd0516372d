id: go-default-not-applied
language: go
defect: missing-fallback
explanation: A value that was left unset never gets its default, so the zero value is used in its place.
narrow: true
omission: true
mentions: [' == nil {| == "" {| == 0 {| <= 0 {']
rule:
  kind: if_statement
  all:
    - has:
        field: condition
        any: [{pattern: $VALUE == nil}, {pattern: $VALUE == ""}, {pattern: $VALUE == 0}, {pattern: $VALUE <= 0}]
    - has:
        field: consequence
        has:
          has:
            kind: assignment_statement
            all: [{has: {field: left, has: {pattern: $VALUE}}}, {has: {field: right, pattern: $DEFAULT}}]
    - not: {any: [{has: {field: initializer, regex: .}}, {has: {field: alternative, regex: .}}]}
constraints:
  VALUE: {regex: '^[\w.]+$', not: {regex: '^err$'}}
where:
  - MATCH.count('\n') == 2
  - >-
    (DEFAULT is matching('^(make\\()?map\\[') and below is matching(VALUE | literally ~ '\\[.*\\] = '))
    or (DEFAULT is matching('^(&|new\\(|[\\w.]*New)') and below is matching(VALUE | literally ~ '\\.\\w'))
    or (DEFAULT is matching('^\\w*(?i:default)\\w*$') and DEFAULT in added)
    or unused or MATCH.partition('\n')[0] in removed and DEFAULT in removed
    or (above ~ below) is matching('if ([\\w.]+) (== (""|0|nil)|<= 0) \\{\\n\\s*\\1 = ')
    or above is matching('(?i)//.*\\b(default|fall(s|ing)? ?back).*\\n(//.*\\n)*func ')
bug: ""
examples:
  match:
    - |
      func (c *Cache) Put(key string, value int) {
      	if c.values == nil {
      		c.values = make(map[string]int)
      	}
      	c.values[key] = value
      }
  skip:
    - |
      func (c *Cache) Put(key string, value int) {
      	if c.keys == nil {
      		c.keys = []string{}
      	}
      	c.keys = append(c.keys, key)
      }
