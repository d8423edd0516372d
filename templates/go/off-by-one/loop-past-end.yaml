id: go-loop-past-end
language: go
defect: off-by-one
explanation: The loop runs once more than there are elements, so its last index is out of range.
narrow: true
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
  - function is not naming('size') and above is not matching('//.*\\s*$|:\\s*$')
twin: |
  size := len({{ ITEMS }})
  {{ MATCH | put(CONDITION, INDEX ~ ' < size') }}
bug: |
  size := len({{ ITEMS }})
  {{ MATCH | put(CONDITION, (INDEX ~ ' <= size') | here) }}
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
      func pad(name string) (out string) {
      	for i := 0; i < len(name); i++ {
      		out += "-"
      	}
      	return out
      }
