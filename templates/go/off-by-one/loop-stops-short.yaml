id: go-loop-stops-short
language: go
defect: off-by-one
explanation: The loop stops below the last index, so the last element is never visited.
narrow: true
shapes: [edit]
mentions: [" < len(", "++ {"]
rule:
  kind: for_statement
  all:
    - has:
        kind: for_clause
        regex: ^\w+ := [01]; .*; \w+\+\+$
        has: {field: condition, all: [{pattern: $CONDITION}, {pattern: $INDEX < len($ITEMS)}]}
    - has: {field: body, pattern: $BODY}
where:
  - ITEMS is matching('^[\\w.]+$') and (ITEMS ~ '[' ~ INDEX ~ ']') in BODY.split('\n')[1]
  # The bound is worked out once in the edit, and the loop must be able to reach it.
  - BODY is not assigning(ITEMS) and BODY is not assigning(INDEX)
  - BODY is not matching('\\b(break|len)\\b')
  - above is naming(ITEMS.partition('.')[0]) and BODY.replace(ITEMS ~ '[', '') is not naming(ITEMS.partition('.')[0])
  - function is not naming('last') and above is not matching('//.*\\s*$|:\\s*$')
twin: |
  last := len({{ ITEMS }}) - 1
  {{ MATCH | put(CONDITION, INDEX ~ ' <= last') }}
bug: |
  last := len({{ ITEMS }}) - 1
  {{ MATCH | put(CONDITION, (INDEX ~ ' < last') | here) }}
examples:
  match:
    - |
      func sum(values []int) (total int) {
      	for i := 0; i < len(values); i++ {
      		total += values[i]
      	}
      	return total
      }
  skip:
    - |
      func (w *Walker) drain() {
      	for i := 0; i < len(w.queue); i++ {
      		w.visit(w.queue[i])
      	}
      }
    - |
      func compact(values []int) []int {
      	for i := 0; i < len(values); i++ {
      		if values[i] == 0 {
      			values = slices.Delete(values, i, i+1)
      			i--
      		}
      	}
      	return values
      }
