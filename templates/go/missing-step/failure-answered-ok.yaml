id: go-failure-answered-ok
language: go
defect: missing-step
explanation: The handler leaves without writing its error, so the client gets an empty answer with status 200.
narrow: true
quiet: true
omission: true
mentions: ["NotFound|BadRequest|ServerError", "(w, |WriteHeader(", "return\n"]
rule:
  kind: expression_statement
  regex: '^([\w.]*(BadRequest|NotFound|ServerError)\(w, |(http\.Error\(w, .*|w\.WriteHeader\()http\.Status(BadRequest|NotFound|InternalServerError)\)$)'
  precedes: {kind: return_statement, regex: ^return$}
  inside: {inside: {pattern: $BODY, inside: {kind: if_statement, field: consequence}}}
where:
  # It is the handler itself, so no caller answers for it, and nothing else in the branch does.
  - above | findall('func\\b.*\\{\\n') | last is matching('\\(w http\\.ResponseWriter, \\w+ \\*http\\.Request\\) \\{')
  - BODY | replace(MATCH, '') is not matching('\\bw[.,)]')
  # Once the answer has begun, its status cannot change.
  - above is not matching('\\bw\\.Write\\(|(Fprint\\w*|Encoder|Copy\\w*|Execute\\w*|WriteTo|Write\\w*)\\(w\\b')
  # A bare return would be glaring, unless the branch logs or there is nothing to find.
  - BODY is matching('(?i)log\\w*\\.') or 'NotFound' in MATCH
  # A failed write that is reported as a success is not quiet.
  - "'ServerError' not in MATCH or function is not matching('\\\\.(Create|Update|Upsert|Insert|Delete|Remove|Save|Store(?=\\\\()|Put|Set(?!\\\\()|Mark|Toggle)')"
bug: ""
examples:
  match:
    - |
      func (s *Server) cover(w http.ResponseWriter, r *http.Request) {
      	image, err := s.store.Cover(r.FormValue("title"))
      	if err != nil {
      		s.log.Print(err)
      		http.Error(w, "no cover", http.StatusInternalServerError)
      		return
      	}
      	w.Write(image)
      }
  skip:
    - |
      func (s *Server) lend(w http.ResponseWriter, r *http.Request) {
      	if err := s.store.CreateLoan(r.FormValue("title")); err != nil {
      		s.log.Print(err)
      		http.Error(w, "not lent", http.StatusInternalServerError)
      		return
      	}
      	w.WriteHeader(http.StatusCreated)
      }
