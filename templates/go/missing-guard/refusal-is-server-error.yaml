id: go-refusal-is-server-error
language: go
defect: missing-guard
explanation: An error that is the client's doing, such as asking for what does not exist, is answered as a failure of the server.
narrow: true
quiet: true
omission: true
mentions: ["errors.Is(|errors.As(|err == |os.Is|IsErr", "Internal|ServerError|500", "NotFound|BadRequest|Conflict|Forbidden|Unauthorized|Unprocessable|InvalidArgument|AlreadyExists|Precondition|PermissionDenied"]
rule:
  any:
    - kind: if_statement
      has: {field: condition, matches: sorting}
      all: [{has: {field: consequence, pattern: $BODY}}]
      not: {any: [{has: {field: initializer, regex: .}}, {has: {field: alternative, regex: .}}, {inside: {kind: if_statement}}]}
    - kind: expression_case
      has: {field: value, matches: sorting}
utils:
  sorting: {regex: '^(\w*errors\.(Is|As)\(err, [^()]+\)|[\w.]*\bIs\w+\(err\)|err == [\w.]*[eE]rr\w+)$'}
let:
  # What now answers for it.
  other: "{{ below | findall('^\\\\s*(?:(?:case (?!err != nil).*\\\\n(?:(?!\\\\s*(?:case |default:|\\\\})).*\\\\n)*\\\\s*)*(?:case err != nil|default):|if err != nil \\\\{)?((?:(?!\\\\s*(?:if |case |\\\\})).*\\\\n){1,5})') | join }}"
where:
  - not BODY or BODY is leaving
  - MATCH.partition('\n')[2] is matching('(Status|codes\\.|Code|Error4\\d\\d|http\\.|ErrorData)(NotFound|BadRequest|Conflict|Forbidden|Unauthorized|Unprocessable|InvalidArgument|AlreadyExists|FailedPrecondition|PermissionDenied)')
  - other is matching('Internal|ServerError|\\b500\\b')
  # A switch that is left with one case would give it away.
  - BODY or function | findall('\\n\\s*(?:case |default:)') | length > 2
bug: ""
examples:
  match:
    - |
      func (s *Server) book(w http.ResponseWriter, r *http.Request) {
      	book, err := s.store.Book(r.FormValue("title"))
      	if err == ErrNoBook {
      		http.Error(w, "no such book", http.StatusNotFound)
      		return
      	}
      	if err != nil {
      		http.Error(w, err.Error(), http.StatusInternalServerError)
      		return
      	}
      	render(w, book)
      }
    - |
      func (s *Server) lend(title string) int {
      	err := s.store.Lend(title)
      	switch {
      	case err == ErrLent:
      		return http.StatusConflict
      	case err == ErrNoBook:
      		return http.StatusNotFound
      	case err != nil:
      		return http.StatusInternalServerError
      	}
      	return http.StatusOK
      }
  skip:
    - |
      func (s *Server) lend(title string) error {
      	err := s.store.Lend(title)
      	if err == ErrNoBook {
      		return status.Error(codes.NotFound, "no such book")
      	}
      	return statusOf(err, codes.Unknown)
      }
