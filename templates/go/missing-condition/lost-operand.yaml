id: go-lost-operand
language: go
defect: missing-condition
explanation: One part of the condition is missing. A value that was meant for it goes unused, or the same condition has it elsewhere in the change.
omission: true
mentions: [["&&", "||"]]
rule:
  not: {regex: '&&|\|\||\n|^//'}
  inside:
    pattern: $BOTH
    kind: binary_expression
    has: {field: operator, regex: '^(&&|\|\|)$'}
    not: {inside: {kind: parenthesized_expression}}
where:
  - unused or (BOTH in elsewhere and MATCH is matching(' [=!]= "[^"]| == [\\w.]*[A-Z]\\w*$|\\b(?i:is|has|can)[A-Z]'))
  - MATCH is not matching('^len\\(| nil$| > 0$')
  # A test that the value is there at all is no condition by itself.
  - (BOTH | remove(MATCH)) is not matching('^(not |!)?[\\w.]+( (is|[=!]==?) (not )?(None|nil|null))?$') or (BOTH | remove(MATCH) | findall('[a-zA-Z_]\\w+') | reject('in', ['not', 'is', 'None', 'nil', 'null']) | select('in', MATCH) | list) == []
  # Nothing shows that the text can be empty, unless the test shields it from a validation.
  - MATCH is not matching(' != ""$') or unused or below is matching('^ && ![\\w.]+\\(' ~ MATCH.split()[0] | literally)
  # A condition that only decides what is logged.
  - below is not matching('^.*\\{\\n(.* := .*\\n)?\\s*s?log\\w*\\..*\\n\\s*\\}')
bug:
  BOTH: "{{ BOTH | remove(MATCH) }}"
examples:
  match:
    - |
      func visible(post Post, withDrafts bool) bool {
      	return post.Published || withDrafts
      }
  skip:
    - |
      func visible(post Post) bool {
      	return post.Published || post.Pinned
      }
    - |
      func format(profiles map[string]Profile, first, second string) string {
      	if profile, ok := profiles[first]; ok && profile.Format != "" {
      		return profile.Format
      	}
      	if profile, ok := profiles[second]; ok && profile.Format != "" {
      		return profile.Format
      	}
      	return "raw"
      }
    - |
      func finish(job Job, verbose bool) {
      	if job.Failed() || verbose {
      		log.Print(job.Name)
      	}
      }
    - |
      func seek(player *Player, offset int) {
      	if offset > 0 && player.CanSeek {
      		player.Rewind()
      	}
      }
