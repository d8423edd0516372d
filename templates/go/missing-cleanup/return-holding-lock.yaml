id: go-return-holding-lock
language: go
defect: missing-cleanup
explanation: An early return leaves the mutex locked, so the next caller waits for ever.
narrow: true
mentions: ["Unlock()", "return"]
rule:
  kind: if_statement
  all:
    - not: {has: {field: alternative, regex: .}}
    - has:
        field: consequence
        has:
          has:
            pattern: $UNLOCK
            kind: expression_statement
            regex: ^[\w.]+\.R?Unlock\(\)$
            precedes: {kind: return_statement}
    - follows: {stopBy: end, kind: expression_statement, regex: '^[\w.]+\.R?Lock\(\)$', pattern: $LOCK}
    # The other path unlocks, so the function is not meant to return with the lock held.
    - precedes: {stopBy: end, kind: expression_statement, regex: '^[\w.]+\.R?Unlock\(\)$'}
where:
  - UNLOCK == LOCK.replace('Lock()', 'Unlock()') and UNLOCK in below
  - MATCH.count('\n') < 8 and MATCH is not matching('//')
  # The edit adds this branch, so the code must make sense without it.
  - MATCH is not matching('^if (err|\\w+Err) != nil')
  - above is not matching((LOCK | literally) ~ '\\s*$') or below is not matching('^\\s*' ~ (UNLOCK | literally))
before: ""
bug:
  UNLOCK: ""
examples:
  match:
    - |
      func (q *Queue) Push(job Job) error {
      	q.mu.Lock()
      	if q.closed {
      		q.mu.Unlock()
      		return ErrClosed
      	}
      	q.jobs = append(q.jobs, job)
      	q.mu.Unlock()
      	return q.wake()
      }
  skip:
    - |
      func (q *Queue) acquire() error {
      	q.mu.Lock()
      	if q.closed {
      		q.mu.Unlock()
      		return ErrClosed
      	}
      	return nil
      }
