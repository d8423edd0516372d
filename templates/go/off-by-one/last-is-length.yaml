id: go-last-is-length
language: go
defect: off-by-one
explanation: The length is used as the last index, which is one past the end.
narrow: true
shapes: [addition, commit]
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
  place: len({{ ITEMS }})-1]
  statement: "{{ MATCH.replace('[' ~ place, '[last]').replace('[:' ~ place, '[:last]') }}"
where:
  # A one-line function has no room for another line.
  - above is matching('\\n\\t+$')
  - MATCH is not matching('\\n|&&|\\|\\||\\bfunc\\b')
  - function is not naming('last') and function is not matching('\\S +//|\\bgoto\\b')
bug: |
  last := len({{ ITEMS | here }})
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
