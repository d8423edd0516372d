id: go-wrong-status
language: go
defect: swallowed-error
explanation: Malformed input is answered with 500, so the client is told that the server failed.
narrow: true
quiet: true
shapes: [commit]
mentions: ["BadRequest", "rr != nil {", "Decode(|Bind|Unmarshal(|strconv.|.Parse|alidate"]
rule:
  any: [{kind: field_identifier}, {kind: identifier}]
  regex: '^\w*BadRequest(Error)?$'
  inside:
    stopBy: {kind: block}
    kind: block
    pattern: $BODY
    inside:
      field: consequence
      has: {field: condition, regex: '^\w*[eE]rr != nil$'}
      any:
        - has: {field: initializer, pattern: $STEP}
        - follows: {pattern: $STEP, regex: '^[\w., ]*[eE]rr :?= '}
let:
  owner: "{{ above | findall('(?:\\\\w+\\\\.)?$') | first }}"
  other: "{{ MATCH | sub('(Status)BadRequest', '\\\\1InternalServerError') | replace('BadRequestError', 'InternalServerError') | replace('BadRequest', 'ServerError') }}"
where:
  - BODY is leaving and BODY | findall('(?i)bad ?request') | length == 1 and 'ReadAll' not in STEP
  # What fails is the reading of the request.
  - >-
    STEP is matching('\\b(r|req|request|Request(\\(\\))?)\\.Body\\b|\\.(Should)?Bind\\w*\\(|\\.Parse(Multipart)?Form\\(|= ([\\w.]+\\.)?[vV]alidate\\w*\\(')
    or STEP is matching('(strconv\\.|\\.Parse).*(FormValue|Param|Query)\\w*\\(')
  # It still compiles.
  - owner == 'http.' or (owner ~ other ~ '(') in file and below.startswith('(')
bug: "{{ other }}"
examples:
  match:
    - |
      func (s *Server) add(w http.ResponseWriter, r *http.Request) {
      	var book Book
      	if err := json.NewDecoder(r.Body).Decode(&book); err != nil {
      		http.Error(w, err.Error(), http.StatusBadRequest)
      		return
      	}
      	s.shelf.Add(book)
      }
  skip:
    - |
      func (s *Server) clear(w http.ResponseWriter, r *http.Request) {
      	if err := s.shelf.Clear(); err != nil {
      		http.Error(w, err.Error(), http.StatusBadRequest)
      		return
      	}
      	render(w, s.shelf)
      }
