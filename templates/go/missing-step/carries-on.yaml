id: go-carries-on
language: go
defect: missing-step
explanation: The failure is logged, and the code then carries on with the value that it did not get.
narrow: true
omission: true
mentions: ["err != nil {", "continue\n|return"]
rule:
  any: [{kind: continue_statement}, {kind: return_statement}]
  follows: {kind: expression_statement, regex: '(?i)^[\w.]*(log|warn|error|print)', not: {regex: 'Fatal|Panic'}}
  inside:
    inside:
      inside:
        kind: if_statement
        has: {field: condition, regex: '^err != nil$'}
        not: {any: [{has: {field: initializer, regex: .}}, {has: {field: alternative, regex: .}}]}
        follows:
          pattern: $CALL
          kind: short_var_declaration
          has: {field: left, regex: ', err$', has: {nthChild: 1, pattern: $VALUE, not: {regex: ^_$}}}
needed_by: '(?<![\w."]){{ VALUE }}\b'
where:
  # Its next mention must overwrite it, or the failure would still be handled.
  - below is matching('(?s)^((?!\\berr\\b).)*\\berr :?= ') or below is not naming('err')
  # The reader must be able to see that it can fail: it looks something up, reaches outside the program or parses input.
  - >-
    CALL is matching('\\.Context\\(\\)|\\b(?i:\\w*(store|storage|repo|repository|client)|db|tx|ds)\\.|\\((tx|db)\\b')
    or CALL is matching('[ .]((?i:get|find|list|lookup|load|fetch|query|parse|decode|dial|listen|accept)([A-Z]\\w*)?|Do|Stat|Atoi)\\(')
  # Carrying on with a zero value may give just what it returns.
  - MATCH is matching('^(continue|return)$|[eE]rr')
bug: ""
examples:
  match:
    - |
      func sizes(paths []string) (total int64) {
      	for _, path := range paths {
      		info, err := os.Stat(path)
      		if err != nil {
      			log.Printf("skipping %s: %v", path, err)
      			continue
      		}
      		total += info.Size()
      	}
      	return total
      }
  skip:
    - |
      func load(store *Store, name string) (*User, error) {
      	user, err := store.User(name)
      	if err != nil {
      		log.Printf("no user %s: %v", name, err)
      		return nil, err
      	}
      	return user, err
      }
    - |
      func seal(key []byte) (cipher.AEAD, error) {
      	block, err := aes.NewCipher(key)
      	if err != nil {
      		log.Print(err)
      		return nil, err
      	}
      	sealer, err := cipher.NewGCM(block)
      	return sealer, err
      }
    - |
      func lastScan(store *Store) int {
      	text, err := store.Get("last scan")
      	if err != nil {
      		log.Print(err)
      		return 0
      	}
      	return toNumber(text)
      }
