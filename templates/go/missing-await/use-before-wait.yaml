id: go-use-before-wait
language: go
defect: missing-await
explanation: The results are used above the Wait, while the goroutines are still writing them.
narrow: true
mentions: [".Wait()", ".Done()", "go func("]
rule:
  kind: expression_statement
  regex: ^\w+\.Wait\(\)$
  follows:
    kind: for_statement
    has:
      field: body
      all:
        - has: {stopBy: end, kind: go_statement, pattern: $START}
        - has: {kind: statement_list, has: {pattern: $LAST, nthChild: {position: 1, reverse: true}}}
  precedes:
    stopBy: {not: {matches: setup}}
    pattern: $USE
    not: {any: [{kind: return_statement}, {matches: setup}]}
    precedes: {regex: .}
utils:
  setup:
    any: [{kind: comment}, {kind: var_declaration}, {regex: '^\w+ := (make\(|0$)'}]
where:
  - function.count('.Wait()') == 1 and (MATCH[:-7] ~ '.Done()') in START
  # What a goroutine assigns or sends to, without declaring it, is used by that statement.
  - >-
    START | findall('(?m)^\\s*(\\w+)(?:\\[.*\\](?:\\.\\w+)?)?(?:, \\w+(?:\\[\\w+\\])?)? (?:\\+?=|<-) ')
    | reject('in', START | findall('(\\w+)(?=[\\w, ]* := )') + START | findall('var (\\w+)') + ['_', 'err'])
    | select('in', USE | findall('\\w+')) | list
  - USE is not matching('<-') and function is not matching('//.*(?i:wait)|\\S +//')
# The edit lets goroutines that ran one at a time run together.
before:
  LAST: |
    {{ LAST }}
    {{ MATCH }}
  MATCH: ""
bug:
  MATCH: ""
  USE: |
    {{ USE | here }}
    {{ MATCH | here }}
examples:
  match:
    - |
      func sizes(urls []string) []int {
      	results := make([]int, len(urls))
      	var wg sync.WaitGroup
      	for i, url := range urls {
      		wg.Add(1)
      		go func(i int, url string) {
      			defer wg.Done()
      			results[i] = size(url)
      		}(i, url)
      	}
      	wg.Wait()
      	sort.Ints(results)
      	return results
      }
  skip:
    - |
      func sizes(urls []string) []int {
      	results := make([]int, len(urls))
      	var wg sync.WaitGroup
      	for i, url := range urls {
      		wg.Add(1)
      		go func(i int, url string) {
      			defer wg.Done()
      			results[i] = size(url)
      		}(i, url)
      	}
      	wg.Wait()
      	log.Print("measured")
      	return results
      }
