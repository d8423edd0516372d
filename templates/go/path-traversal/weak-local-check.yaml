id: go-weak-local-check
language: go
defect: path-traversal
explanation: The check lets "../" through, so the name can reach files outside the folder that it is joined to.
narrow: true
min_severity: high
mentions: ["filepath.IsLocal(", "filepath.Join("]
rule:
  kind: if_statement
  all:
    - has:
        field: condition
        pattern: $CONDITION
        regex: ^!filepath\.IsLocal\([\w.]+\)$
    - has:
        field: consequence
        has:
          has:
            nthChild: {position: 1, reverse: true}
            any: [{kind: return_statement}, {kind: continue_statement}]
literals:
  check:
    - filepath.IsAbs(NAME)
    - filepath.IsAbs(filepath.Clean(NAME))
    - "!filepath.IsLocal(filepath.Base(NAME))"
let:
  value: "{{ CONDITION[18:-1] }}"
where:
  - below is matching('filepath\\.Join\\(.+, ' ~ (value | literally) ~ '[,)+]')
  # A name that the function has worked out itself may be safe already.
  - above is not matching('filepath\\.(Rel|Base)\\(')
  - "'import (' in file and function is not matching('\\\\S +//')"
imports:
  strings: '"strings"'
before:
  CONDITION: filepath.IsAbs({{ value }}) || strings.Contains({{ value }}, "..")
bug:
  CONDITION: "{{ check.replace('NAME', value) }}"
examples:
  match:
    - |
      import (
      	"os"
      	"path/filepath"
      )

      func attachment(root, name string) ([]byte, error) {
      	if !filepath.IsLocal(name) {
      		return nil, os.ErrNotExist
      	}
      	return os.ReadFile(filepath.Join(root, name))
      }
  skip:
    - |
      import (
      	"path/filepath"
      )

      func display(root, name string) string {
      	if !filepath.IsLocal(name) {
      		return filepath.Join(root, "elsewhere")
      	}
      	return name
      }
