id: go-refusal
language: go
defect: missing-guard
explanation: A case that must be refused is let through, although the change's other code or its tests expect the refusal.
omission: true
mentions: ["if ", "return|continue"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, pattern: $TEST}
    - has: {field: consequence, pattern: $BODY}
    - not: {has: {field: alternative, regex: .}}
let:
  heading: "{{ MATCH.partition('\n')[0] }}"
where:
  - rest.strip() and MATCH.count('\n') < 7 and heading is not matching('^if (err != nil|!\\w+) ')
  - >-
    (unused and heading is naming(unused[0]))
    or (BODY is matching('\\b[eE]rr|Forbidden|Unauthorized|BadRequest|NotFound') and TEST is not matching('== nil|errors\\.') and (
    (heading | length > 20 and heading in elsewhere and heading not in function.replace(heading, '', 1)
    and MATCH is matching('(?i)forbidden|unauthori|denied|permission|BadRequest|valid|expired'))
    or TEST is matching('StatusCode (!=|>=?) [\\w.]+$|^![\\w.]*IsAdmin')
    or BODY | findall('"([A-Za-z][\\w ]{14,})') | select('in', tests) | list))
  # With its own call, it is a step.
  - BODY is leaving and heading is not matching('err :?= (?!.*(?i:valid|check|verify|auth))')
  # In a short function the gap would be glaring.
  - function.count('\n') - MATCH.count('\n') > 6 or not unused
  # If the code below gives the same empty answer, the check may be only a shortcut to it.
  - BODY | findall('(?m)return (?:""|nil|0|false)$') | select('in', rest) | list == [] or rest is not matching('(?m)^\\s*(if|for) ')
  # To skip an item that is already known only saves work.
  - BODY is not matching('continue') or TEST is not matching('\\w\\[')
bug: ""
examples:
  match:
    - |
      func remove(project *Project, force bool) error {
      	if len(project.Checks) > 0 && !force {
      		return ErrNotEmpty
      	}
      	for _, member := range project.Members {
      		member.Notify("deleted")
      	}
      	return project.Delete()
      }
  skip:
    - |
      func remove(project *Project) error {
      	if len(project.Checks) > 0 {
      		return ErrNotEmpty
      	}
      	return project.Delete()
      }
    - |
      func parent(folders []Folder, known map[string]bool) string {
      	id := folders[0].Parent
      	if known[id] {
      		return ""
      	}
      	for _, folder := range folders {
      		if folder.Parent != id {
      			return ""
      		}
      	}
      	return id
      }
    - |
      func (q *Queue) Push(job Job) error {
      	if q.state == stateClosed {
      		return errClosed
      	}
      	return q.backend.Push(job)
      }

      func (q *Queue) Drop(job Job) error {
      	if q.state == stateClosed {
      		return errClosed
      	}
      	return q.backend.Drop(job)
      }
    - |
      func titles(songs []Song, known map[string]bool) map[string]string {
      	found := map[string]string{}
      	for _, song := range songs {
      		if known[song.ID] {
      			continue
      		}
      		key := fold(song.Title)
      		found[key] = song.Title
      	}
      	return found
      }
