id: go-failure-not-shown
language: go
defect: swallowed-error
explanation: When the action fails, the user is not told.
narrow: true
quiet: true
shapes: [commit]
mentions: [".Error(err)|Error(err, |surfaceError(|howError(|ErrorPanel(|ErrorToast(|ErrorMsg(|Flash|flash|\"errorMessage\"", "rr != nil {"]
rule:
  any:
    - {kind: return_statement, regex: '^return \w', has: {has: {matches: telling}, not: {has: {nthChild: 2}}}}
    - {kind: expression_statement, has: {matches: telling}}
    - {kind: assignment_statement, regex: '^_ = ', has: {field: right, has: {matches: telling}}}
  inside:
    inside:
      pattern: $BODY
      inside:
        field: consequence
        has: {field: condition, regex: '^\w*[eE]rr != nil$'}
        any:
          - has: {field: initializer, pattern: $STEP}
          - follows: {pattern: $STEP, regex: '^[\w., ]*[eE]rr :?= '}
utils:
  telling:
    kind: call_expression
    regex: '^[\w.]+\.((?i:(show|surface|display)Error\w*|\w*Error(Panel|Toast|Msg|Dialog)|\w*Flash(Error\w*|\.Error))\(|Set\("error\w*", |Error\(err\)$)'
    not: {regex: '^[^(]*(?i:log)'}
let:
  returns: "{{ MATCH | findall('^return ') | join }}"
  # The same object's log, if the file uses one.
  log: "{{ file | findall('\\\\b' ~ MATCH | findall('(\\\\w+)\\\\.') | first ~ '\\\\.(?:\\\\w+\\\\.)?[lL]og(?:ger)?\\\\.Error(?=\\\\(err\\\\))') | first | default('') }}"
where:
  # The step reaches outside the program, or checks what the user typed.
  - STEP is matching('= .*((?i:git|store|storage|repo|client|\\bdb|\\bos\\w*)(Command)?(\\(\\))?\\.|(?i:\\.(run|exec|save|fetch|send)|validate)\\w*\\()')
  - not returns or above | findall('func\\b.*\\{\\n') | last is matching('\\) error \\{')
  - returns or MATCH is not matching('^[\\w.]+\\.Error\\(err\\)')
  # Nothing else tells the user, and no empty block is left.
  - BODY | replace(MATCH, '') is not matching('return .*[eE]rr|(?i:flash|toast)|Error\\(w')
  - returns or BODY.count('\n') > 2 or log and MATCH is naming('err')
bug: |-
  {% if log and MATCH is naming('err') and BODY.count('\n') == 2 %}
  {{ log }}(err)
  {% endif %}
  {{ 'return nil' if returns else '' }}
examples:
  match:
    - |
      func (w *Window) onSave() error {
      	if err := w.store.Save(w.draft); err != nil {
      		return w.showError(err)
      	}
      	return w.redraw()
      }
    - |
      func (s *Server) rename(w http.ResponseWriter, r *http.Request) {
      	if err := s.store.Rename(r.FormValue("name")); err != nil {
      		s.session.FlashError("The name was not changed.")
      		http.Redirect(w, r, "/profile", http.StatusFound)
      		return
      	}
      	http.Redirect(w, r, "/", http.StatusFound)
      }
  skip:
    - |
      func (w *Window) onResize() error {
      	if err := w.layout(); err != nil {
      		return w.showError(err)
      	}
      	return w.redraw()
      }
