id: go-state-guard
language: go
defect: inverted-flag
explanation: The guard is the wrong way round, so it returns its error in just the state that the error does not describe.
narrow: true
shapes: [addition, commit]
mentions: ["losed|topped|eadOnly|ritable|isabled|nabled|tarted|xpired|ocked", "return "]
rule:
  kind: if_statement
  all:
    - not: {any: [{has: {field: initializer, regex: .}}, {has: {field: alternative, regex: .}}]}
    - has:
        field: condition
        pattern: $CONDITION
        regex: (?i)^!?\w+\.[\w.]*(closed|stopped|readonly|writable|disabled|enabled|started|expired|locked)(\(\)|\.Load\(\))?$
    - has: {field: consequence, pattern: $BODY, regex: '^\{\s*return .*([eE]rr[A-Z]|errors\.New|Errorf).*\s*\}$'}
let:
  state: "{{ CONDITION.lower() | findall('closed|stopped|readonly|writable|disabled|enabled|started|expired|locked') | last }}"
where:
  # The error names the state, which is how a reader can tell which way the guard should go.
  - state in BODY | lower | sub('[- ]', '')
  - (BODY is matching('Not[A-Z]|\\bnot\\b')) == CONDITION.startswith('!')
  - function is not matching('\\S +//')
bug:
  CONDITION: "{{ CONDITION | negate }}"
examples:
  match:
    - |
      func (w *Writer) Write(p []byte) (int, error) {
      	if w.closed {
      		return 0, ErrClosed
      	}
      	return w.out.Write(p)
      }
  skip:
    - |
      func (w *Writer) Reset() error {
      	if w.closed {
      		return ErrBadState
      	}
      	return w.out.Reset()
      }
