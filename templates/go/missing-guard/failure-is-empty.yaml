id: go-failure-is-empty
language: go
defect: missing-guard
explanation: When the look-up fails, the code carries on as if it had found nothing.
narrow: true
quiet: true
omission: true
mentions: ["err != nil {", "range ", "s, err := |ist, err := ", ".List|= List|.GetAll|.Find|.ReadDir|.Readdir|.Search|s(ctx"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, regex: '^err != nil$'}
    - has: {field: consequence, pattern: $BODY}
    - not: {any: [{has: {field: initializer, regex: .}}, {has: {field: alternative, regex: .}}]}
    - follows:
        pattern: $CALL
        regex: '^\w+(s|ist), err := (.*\.)?(List|Get|Find|Read[Dd]ir|Search|Load|Fetch)\w*\('
        has: {field: left, all: [{has: {nthChild: 1, pattern: $VALUE}}, {has: {nthChild: 2, pattern: $ERROR}}]}
where:
  - BODY is leaving and BODY is matching('(return |Error\\(w|JSON\\().*\\b(err|\\w*Internal\\w*)\\b') and CALL is matching('(?i)ctx|context\\(|store|repo|db\\b|client|state\\.|dao|\\.Find|ReadDir|\\(tx\\b|\\bList')
  # It is only looped over and counted, so nothing crashes, and nothing refuses an empty one.
  - rest is matching('range ' ~ VALUE ~ ' \\{') and rest | sub('(range |len\\()' ~ VALUE ~ '\\b(?!\\.)', '') is not naming(VALUE)
  - rest is not matching('if .*len\\(' ~ VALUE ~ '\\)')
  # A search, or an index for one, fails later on what it lacks.
  - rest is not matching('\\}\\s*return .*(Errorf\\(|errors\\.New\\(|\\b[eE]rr[A-Z]).*\\s*$') and function is not matching('^.*\\(map\\[\\w+\\]\\*')
  # It still compiles.
  - above | findall('(?<![.\\w])' ~ VALUE ~ '\\b') | length == 1
  - rest is not matching('\\berr = ') or above is matching('\\berr error\\b|\\n\\t(\\w+, )*err :=(?s:.*), err :=')
  # Writing on the strength of it would lose data, which is not quiet.
  - rest is not matching('\\.(Upsert|Update|Delete|Create|Save|Put|Remove)\\w*\\(')
bug: {ERROR: "{{ '_' | here }}", MATCH: ""}
examples:
  match:
    - |
      func titles(ctx context.Context, store *Store) ([]string, error) {
      	books, err := store.ListBooks(ctx)
      	if err != nil {
      		return nil, err
      	}
      	var found []string
      	for _, book := range books {
      		found = append(found, book.Title)
      	}
      	return found, nil
      }
  skip:
    - |
      func newest(ctx context.Context, store *Store) (*Book, error) {
      	books, err := store.ListBooks(ctx)
      	if err != nil {
      		return nil, err
      	}
      	return books[0], nil
      }
    - |
      func find(ctx context.Context, store *Store, title string) (*Book, error) {
      	books, err := store.ListBooks(ctx)
      	if err != nil {
      		return nil, err
      	}
      	for _, book := range books {
      		if book.Title == title {
      			return book, nil
      		}
      	}
      	return nil, ErrNoBook
      }
    - |
      func show(folder string) {
      	entries, err := os.ReadDir(folder)
      	if err != nil {
      		log.Print(err)
      		return
      	}
      	for _, entry := range entries {
      		fmt.Println(entry.Name())
      	}
      }
