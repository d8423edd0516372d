id: go-left-behind-on-failure
language: go
defect: missing-cleanup
explanation: When a later step fails, the handle or the file that an earlier step made is left behind.
narrow: true
quiet: true
shapes: [commit]
mentions: ["Rollback()\n\t\treturn|.Remove(|.RemoveAll(|.Close()\n\t\treturn|.Close()\n\t\t\treturn", "Begin|Temp|.Create(|.Open|.Listen|.Dial"]
rule:
  any: [{kind: expression_statement}, {kind: assignment_statement}]
  regex: '^(_ = )?(\w+\.(Rollback|Close)\(\)|(os|[\w.]*[fF]s)\.Remove(All)?\([\w.()]+\))$'
  precedes: {kind: return_statement, stopBy: end}
  inside: {inside: {inside: {kind: if_statement, has: {field: condition, regex: '[eE]rr != nil$'}}}}
let:
  value: "{{ MATCH | findall('(\\\\w+)\\\\.(?:Rollback|Close)|Remove(?:All)?\\\\((\\\\w+)') | first | join }}"
where:
  # The reader sees where it was made, and nothing else undoes it.
  - >-
    above is matching('\\b' ~ value ~ '(, \\w+)? :?= .*(Begin|Temp|Create|Open|Listen|Dial)')
    or above is matching('(Create|OpenFile|WriteFile)\\(' ~ value ~ '\\b')
  - name != 'main' and above is not matching('defer (func|' ~ value ~ '\\.|\\w+\\.Remove)')
bug: ""
examples:
  match:
    - |
      func openAt(path string, offset int64) (*os.File, error) {
      	file, err := os.Open(path)
      	if err != nil {
      		return nil, err
      	}
      	if _, err := file.Seek(offset, io.SeekStart); err != nil {
      		file.Close()
      		return nil, err
      	}
      	return file, nil
      }
  skip:
    - |
      func skip(file *os.File, offset int64) error {
      	if _, err := file.Seek(offset, io.SeekStart); err != nil {
      		file.Close()
      		return err
      	}
      	return nil
      }
