id: go-never-waits
language: go
defect: missing-await
explanation: Nothing waits for the goroutines, so their results are used before they are written.
narrow: true
shapes: [addition, commit]
mentions: [".Wait()", "sync.WaitGroup", "go func("]
rule:
  kind: expression_statement
  regex: ^\w+\.Wait\(\)$
  not: {inside: {stopBy: end, kind: func_literal}}
  follows:
    stopBy: end
    any: [{matches: start}, {has: {stopBy: end, matches: start}}]
utils:
  start: {kind: go_statement, pattern: $START}
where:
  - above is matching('var ' ~ MATCH[:-7] ~ ' sync\\.WaitGroup|' ~ MATCH[:-7] ~ ' := &?sync\\.WaitGroup')
  - function.count('.Wait()') == 1 and (MATCH[:-7] ~ '.Done()') in START
  # What a goroutine assigns to, without declaring it, is read below.
  - >-
    START | findall('(?m)^\\s*(\\w+)(?:\\[.*\\](?:\\.\\w+)?)?(?:, \\w+(?:\\[\\w+\\])?)? \\+?= ')
    | reject('in', START | findall('(\\w+)(?=[\\w, ]* := )') + START | findall('var (\\w+)') + ['_', 'err'])
    | select('in', below | findall('\\w+')) | list
  - below is not matching('<-') and function is not matching('//.*(?i:wait)')
bug: ""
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
      	return results
      }
  skip:
    - |
      func warm(urls []string) {
      	var wg sync.WaitGroup
      	for _, url := range urls {
      		wg.Add(1)
      		go func(url string) {
      			defer wg.Done()
      			size(url)
      		}(url)
      	}
      	wg.Wait()
      }
