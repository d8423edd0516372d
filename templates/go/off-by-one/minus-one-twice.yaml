id: go-minus-one-twice
language: go
defect: off-by-one
explanation: One is taken from the length twice, so the code uses the element before the last, or panics.
narrow: true
shapes: [edit]
mentions: [")-1]"]
rule:
  any: [{kind: short_var_declaration}, {kind: assignment_statement}, {kind: return_statement}, {kind: expression_statement}]
  inside: {kind: statement_list}
  has:
    stopBy: end
    kind: index_expression
    all:
      - has: {field: operand, pattern: $ITEMS, regex: '^[\w.]+$'}
      - has: {field: index, pattern: len($ITEMS) - 1}
let:
  statement: "{{ MATCH.replace('len(' ~ ITEMS ~ ')-1]', 'size-1]') }}"
where:
  # A one-line function has no room for another line.
  - above is matching('\\n\\t+$')
  - MATCH is not matching('\\n|&&|\\|\\||\\bfunc\\b')
  - function is not naming('size') and function is not matching('\\S +//|\\bgoto\\b')
twin: |
  size := len({{ ITEMS }})
  {{ statement }}
bug: |
  size := len({{ ITEMS | here }}) - 1
  {{ statement | here }}
examples:
  match:
    - |
      func base(path string) string {
      	parts := strings.Split(path, "/")
      	return parts[len(parts)-1]
      }
  skip:
    - |
      func (s Stack) Top() int { return s[len(s)-1] }
    - |
      func isDir(path string) bool {
      	return path != "" && path[len(path)-1] == '/'
      }
