id: go-unchecked-error
language: go
defect: missing-guard
explanation: The call can fail, and its result is used with no look at the error, unlike the calls around it.
omission: true
mentions: ["err != nil {|!ok {|!found {|!exists {"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, regex: '^(err != nil|!(ok|found|exists))$'}
    - has: {field: consequence, pattern: $BODY}
    - not: {any: [{has: {field: initializer, regex: .}}, {has: {field: alternative, regex: .}}]}
    - follows:
        pattern: $CALL
        any: [{kind: short_var_declaration}, {kind: assignment_statement}]
        has:
          field: left
          all: [{has: {nthChild: 1, pattern: $VALUE}}, {has: {nthChild: 2, pattern: $FLAG}}]
needed_by: '(?<![\w."]){{ VALUE | literally }}\b'
where:
  - VALUE != '_' and MATCH is naming(FLAG) and BODY is leaving and between | length < rest | length
  # Its next mention must overwrite it, or the failure would still be handled.
  - below is matching('(?s)^((?!\\b' ~ FLAG ~ '\\b).)*\\b' ~ FLAG ~ ' :?= ') or below is not naming(FLAG)
  # These hardly ever fail, or else the next call fails too.
  - CALL is not matching('= [\\w.]*(Marshal|NewRequest|RowsAffected|\\.Abs|Getwd|Join|\\.Write|Fprint|\\b(?i:normali[sz]e|build|new|make|convert))\\w*\\(')
  # The reader must be able to see that it can fail: it looks something up, reaches outside the program or parses input.
  - >-
    (FLAG != 'err' and CALL is matching('\\]$') and BODY is matching('(?i)not.?found|unknown') and below[between | length:] is matching('^\\w+[.(]'))
    or CALL is matching('\\((ctx|tx|db)\\b|(?i:charset|encoding)\\w*\\(|\\.Context\\(\\)|\\b(?i:\\w*(store|storage|repo|repository|client)|db|tx)\\.')
    or CALL is matching('[ .]((?i:get|find|lookup|load|fetch|query|read|open|parse|decode|unmarshal|dial|listen|begin|exec|required?)([A-Z]\\w*)?|Do|Stat|Readdir|\\w+By[A-Z]\\w*)\\(')
  # These give a zero and no crash, and the text is mostly the program's own.
  - CALL is not matching('= (strconv|time|netip)\\.')
  # With no file or no bytes, the next call fails in its place.
  - CALL is not matching('\\b(os|io|ioutil|\\w*[fF]s)\\.(Open|OpenFile|ReadFile|ReadAll)\\(') or BODY is not naming(FLAG) or rest is not matching('\\berr :?= |Decode\\(')
bug: ""
examples:
  match:
    - |
      func load(store *Store, name string) (*Feed, error) {
      	user, err := store.User(name)
      	if err != nil {
      		return nil, err
      	}
      	feed, err := store.Feed(user.ID)
      	if err != nil {
      		return nil, err
      	}
      	return feed, nil
      }
  skip:
    - |
      func load(store *Store, name string) (*User, error) {
      	user, err := store.User(name)
      	if err != nil {
      		return nil, err
      	}
      	return user, err
      }
    - |
      func send(c *Client, key string) (*http.Response, error) {
      	request, err := c.restore(key)
      	if err != nil {
      		return nil, err
      	}
      	response, err := c.http.Do(request)
      	return response, err
      }
    - |
      func entries(path string) ([]os.FileInfo, error) {
      	folder, err := os.Open(path)
      	if err != nil {
      		return nil, err
      	}
      	found, err := folder.Readdir(-1)
      	return found, err
      }
    - |
      func hash(path string, sum hash.Hash) error {
      	file, err := os.Open(path)
      	if err != nil {
      		return err
      	}
      	defer file.Close()
      	_, err = io.Copy(sum, file)
      	return err
      }
    - |
      func find(ctx context.Context, names []string) ([]Track, error) {
      	paths, err := normalizePaths(ctx, names)
      	if err != nil {
      		return nil, err
      	}
      	tracks, err := byPaths(paths)
      	return tracks, err
      }
