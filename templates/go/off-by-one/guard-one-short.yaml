id: go-guard-one-short
language: go
defect: off-by-one
explanation: The length check lets through a slice that is one too short for the index below it.
narrow: true
shapes: [addition, commit]
mentions: [") < |>= len("]
rule:
  kind: if_statement
  all:
    - has:
        field: consequence
        has:
          has:
            nthChild: {position: 1, reverse: true}
            any: [{kind: return_statement}, {kind: continue_statement}]
    - has:
        field: condition
        any: [{matches: guard}, {has: {field: right, matches: guard}, regex: '^\w+ < 0 \|\| '}]
    - precedes: {pattern: $NEXT}
utils:
  guard:
    pattern: $GUARD
    any: [{pattern: len($ITEMS) < $LEAST, regex: " [2-9]$"}, {pattern: $INDEX >= len($ITEMS)}]
where:
  # A regexp gives all of its groups or none.
  - "'Submatch' not in above"
  - (ITEMS ~ '[' ~ (INDEX or LEAST | int - 1) ~ ']') in NEXT.partition('\n')[0]
  - NEXT is not matching('&&|\\|\\||\\blen\\(')
  - function | findall('len\\(' ~ (ITEMS | literally) ~ '\\)') | length == 1
bug:
  GUARD: "{{ GUARD | nudge if INDEX else GUARD[:-1] ~ (LEAST | int - 1) }}"
examples:
  match:
    - |
      func value(line string) string {
      	fields := strings.Fields(line)
      	if len(fields) < 2 {
      		return ""
      	}
      	return fields[1]
      }
    - |
      func (r Row) Cell(i int) string {
      	if i < 0 || i >= len(r.cells) {
      		return ""
      	}
      	return r.cells[i]
      }
  skip:
    - |
      func version(line string) string {
      	groups := versionLine.FindStringSubmatch(line)
      	if len(groups) < 2 {
      		return ""
      	}
      	return groups[1]
      }
    - |
      func command(fields []string) string {
      	if len(fields) < 2 {
      		return ""
      	}
      	return fields[0]
      }
