id: go-new-branch-keeps-lock
language: go
defect: missing-cleanup
explanation: A new early return leaves the mutex locked, so the next caller waits for ever.
narrow: true
shapes: [edit]
mentions: ["Unlock()", "defer ", "return"]
# Most Go defers its unlocks, so every version here is first rewritten to unlock by hand.
rule:
  kind: if_statement
  inside: {inside: {inside: {any: [{kind: function_declaration}, {kind: method_declaration}]}}}
  all:
    - not: {has: {field: alternative, regex: .}}
    - has:
        field: consequence
        has: {has: {kind: return_statement, pattern: $RETURN}}
    - follows:
        stopBy: end
        pattern: $DEFER
        kind: defer_statement
        has: {pattern: $UNLOCK, regex: '^[\w.]+\.R?Unlock\(\)$'}
        follows: {regex: '^[\w.]+\.R?Lock\(\)$'}
    - precedes: {stopBy: end, pattern: $LAST, nthChild: {position: 1, reverse: true}}
let:
  returns: "{{ 'yes' if LAST.startswith('return') else '' }}"
  ending: |
    {{ UNLOCK if returns else LAST }}
    {{ LAST if returns else UNLOCK }}
where:
  - function | findall('Unlock\\(') | length == 1 and function.count('defer ') == 1
  # These are the only ways out, and neither needs the lock for what it returns.
  - (above.partition(DEFER)[2] ~ MATCH ~ below) | findall('\\b(return|panic|goto)\\b') | length == (2 if returns else 1)
  - RETURN is matching('^return( (\\w+|-1|""|[\\w.]+\\{\\}|(\\w+\\.)?[eE]rr\\w+|(errors\\.New|fmt\\.Errorf)\\([^.]*\\)),?)*$')
  - not returns or LAST is matching('^return[\\w, ]*$')
  - MATCH.count('\n') < 8 and MATCH is not matching('//') and function is not matching('\\S +//')
  # The edit adds this branch, so the code must make sense without it.
  - MATCH is not matching('^if (err|\\w+Err) != nil')
  - above.partition(DEFER)[2].strip() or not below.strip().startswith('return')
before:
  DEFER: ""
  MATCH: ""
  LAST: "{{ ending }}"
twin:
  DEFER: ""
  RETURN: |
    {{ UNLOCK }}
    {{ RETURN | here }}
  LAST: "{{ ending }}"
bug:
  DEFER: ""
  RETURN: "{{ RETURN | here }}"
  LAST: "{{ ending }}"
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
      func (q *Queue) Peek() Job {
      	q.mu.Lock()
      	defer q.mu.Unlock()
      	if len(q.jobs) == 0 {
      		return nil
      	}
      	return q.jobs[0]
      }
