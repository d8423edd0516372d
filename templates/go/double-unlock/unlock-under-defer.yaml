id: go-unlock-under-defer
language: go
defect: double-unlock
explanation: An early return unlocks a mutex whose unlock is already deferred, and the second unlock is fatal.
narrow: true
mentions: ["Unlock()", "defer ", "return"]
rule:
  kind: if_statement
  all:
    - not: {has: {field: alternative, regex: .}}
    - has:
        field: consequence
        has: {has: {kind: return_statement, pattern: $RETURN}}
    - follows:
        stopBy: end
        kind: defer_statement
        has: {pattern: $UNLOCK, regex: '^[\w.]+\.R?Unlock\(\)$'}
    - precedes: {regex: .}
where:
  - function | findall('Unlock\\(') | length == 1
  - MATCH.count('\n') < 8 and MATCH is not matching('//')
  # The edit adds this branch, so the code must make sense without it.
  - MATCH is not matching('^if (err|\\w+Err) != nil')
before: ""
bug:
  RETURN: |
    {{ UNLOCK | here }}
    {{ RETURN }}
examples:
  match:
    - |
      func (q *Queue) Push(job Job) error {
      	q.mu.Lock()
      	defer q.mu.Unlock()
      	if q.closed {
      		return ErrClosed
      	}
      	q.jobs = append(q.jobs, job)
      	return nil
      }
  skip:
    - |
      func (q *Queue) Push(job Job) error {
      	if q.full() {
      		return ErrFull
      	}
      	q.mu.Lock()
      	defer q.mu.Unlock()
      	q.jobs = append(q.jobs, job)
      	return nil
      }
