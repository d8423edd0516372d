id: go-failure-is-not-found
language: go
defect: missing-guard
explanation: When the look-up fails, the code takes the branch for a thing that does not exist.
narrow: true
quiet: true
omission: true
mentions: [", err := ", " == nil {|) == 0 {|exists {|NoRows) {|NotFound) {", "NotFound|Forbidden|Unauth|Denied|BadRequest|InvalidArgument|Redirect|nil, nil|NoRows", "tore.|torage.|epo.|epository.|db.|DB.|dao.|Dao()|ervice.|uilder.|.Find"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, regex: '^err != nil( && !errors\.Is\(err, [\w.]*(NotFound|NoRows)\))?$'}
    - has: {field: consequence, pattern: $BODY}
    - not: {any: [{has: {field: initializer, regex: .}}, {has: {field: alternative, regex: .}}]}
    - follows:
        pattern: $CALL
        regex: '^\w+, err := .*((?i:store|storage|repo|repository|\bdb|dao|service|builder)(\(\w*\))?\.|\.Find)'
        has: {field: left, all: [{has: {nthChild: 1, pattern: $VALUE}}, {has: {nthChild: 2, pattern: $ERROR}}]}
    - any:
        - has: {field: condition, regex: '&&'}
        - precedes: {kind: if_statement, all: [{has: {field: condition, pattern: $ABSENT}}, {has: {field: consequence, pattern: $ANSWER}}]}
where:
  - BODY is leaving and BODY is matching('\\berr\\b|Internal|ServerError')
  - not ANSWER or ANSWER is leaving and ABSENT in [VALUE ~ ' == nil', '!' ~ VALUE, 'len(' ~ VALUE ~ ') == 0']
  - CALL is not matching('\\.(Create|Update|Upsert|Insert|Delete|Remove|Save)')
  # The two answers differ in more than their message.
  - >-
    not ANSWER or ANSWER is matching('NotFound|Forbidden|Unauth|PermissionDenied|BadRequest|InvalidArgument|Redirect|return (.*, )?nil\\n')
    and BODY is not matching('NotFound|Forbidden|Unauth|PermissionDenied|BadRequest|InvalidArgument|Redirect|return (.*, )?nil\\n')
  # It still compiles, and nothing else reads the error.
  - above | findall('(?<![.\\w])' ~ VALUE ~ '(, \\w+)* :=|(var |[(,] ?)' ~ VALUE ~ ' [\\w*\\[]') | length == 1
  - rest is not matching('\\berr = ') or above is matching('\\berr error\\b|\\n\\t(\\w+, )*err :=(?s:.*), err :=')
  - below is matching('(?s)^((?!\\berr\\b).)*\\berr :?= ') or below is not naming('err')
bug: {ERROR: "{{ '_' | here }}", MATCH: ""}
examples:
  match:
    - |
      func (s *Server) book(w http.ResponseWriter, r *http.Request) {
      	book, err := s.store.Book(r.FormValue("title"))
      	if err != nil {
      		http.Error(w, err.Error(), http.StatusInternalServerError)
      		return
      	}
      	if book == nil {
      		http.NotFound(w, r)
      		return
      	}
      	render(w, book)
      }
    - |
      func (s *Server) isFree(title string) (bool, error) {
      	loan, err := s.store.Loan(title)
      	if err != nil && !errors.Is(err, ErrNotFound) {
      		return false, errors.Join(errNoAnswer, err)
      	}
      	return loan == nil, errors.Join(s.store.Touch(title))
      }
  skip:
    - |
      func (s *Server) author(title string) (string, error) {
      	book, err := s.store.Book(title)
      	if err != nil {
      		return "", err
      	}
      	if book == nil {
      		return "", errors.New("no such book")
      	}
      	return book.Author, nil
      }
