id: go-no-return-after-error
language: go
defect: missing-step
explanation: The handler answers with an error and then carries on as if nothing had failed.
omission: true
mentions: ["return\n", "(w, |JSON(|Abort|WriteHeader("]
rule:
  kind: return_statement
  regex: ^return$
  follows: {kind: expression_statement, regex: '(?s)^[\w.]*((Error|BadRequest|Forbidden|NotFound|Unauthorized)\w*\(w, |(JSON|Abort\w*|WriteHeader)\(http\.Status(Bad|Forb|NotF|Unauth|Internal))'}
  inside: {inside: {inside: {kind: if_statement, precedes: {regex: '^\w', stopBy: end}}}}
where:
  # The next check would stop it.
  - below is not matching('^\\s*\\}\\s*if err != nil \\{')
bug: ""
examples:
  match:
    - |
      func remove(w http.ResponseWriter, r *http.Request) {
      	if !isAdmin(r) {
      		http.Error(w, "forbidden", http.StatusForbidden)
      		return
      	}
      	store.Remove(r.FormValue("id"))
      }
  skip:
    - |
      func remove(w http.ResponseWriter, r *http.Request) {
      	if err := store.Remove(r.FormValue("id")); err != nil {
      		http.Error(w, "failed", http.StatusInternalServerError)
      		return
      	}
      }
    - |
      func remove(w http.ResponseWriter, r *http.Request) {
      	err := store.Remove(r.FormValue("id"))
      	if err == ErrNotFound {
      		http.Error(w, "not found", http.StatusNotFound)
      		return
      	}
      	if err != nil {
      		panic(err)
      	}
      }
