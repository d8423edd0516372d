id: go-malformed-is-zero
language: go
defect: missing-guard
explanation: Text that does not parse is silently taken for zero.
narrow: true
quiet: true
omission: true
mentions: ["strconv.Atoi(|strconv.Parse|time.Parse|netip.Parse|.ParseMAC(|Unescape(|.ParseBytes(|uuid.Parse(", "err != nil {"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, regex: '^err != nil$'}
    - has: {field: consequence, pattern: $BODY}
    - not: {any: [{has: {field: initializer, regex: .}}, {has: {field: alternative, regex: .}}]}
    - follows:
        pattern: $CALL
        regex: '^[\w.]+, err :?= (strconv\.(Atoi|Parse\w+)|(time|netip|uuid)\.Parse\w*|[\w.]+\.(ParseMAC|ParseBytes|\w+Unescape))\('
        has: {field: left, all: [{has: {nthChild: 1, pattern: $VALUE}}, {has: {nthChild: 2, pattern: $ERROR}}]}
where:
  - VALUE != '_' and BODY is leaving and rest.strip() and rest is not matching('^\\s*return .*\\berr\\b')
  # It still compiles.
  - "':=' not in CALL or above is not matching('\\\\b' ~ VALUE ~ '\\\\b(?s:.*)\\\\b' ~ VALUE ~ ', err :=')"
  - rest is not matching('\\berr = ') or above.removesuffix(CALL) is matching('\\berr error\\b|\\n\\t(\\w+, )*err :=(?s:.*), err :?=')
  # What a pattern has matched parses, and a zero may be refused next, or be what the failure gives anyway.
  - above is not matching('(?i)match') and rest is not matching('\\bif .*\\b' ~ VALUE | literally ~ '(\\)? (<|<=|==|!=) |\\.Is(Valid|Zero))')
  - BODY is not matching('return ((0|false|""|time\\.Time\\{\\})(, nil)?|.*, false)\\n')
  # An ID of zero is not found, which is a refusal too.
  - VALUE is not matching('(^id|I[dD])(64|Int)?$')
  # The text is the program's own, or the system's, or has been checked.
  - name is not matching('^Scan$|[mM]igrat') and CALL is not matching('\\.[UG]id\\)|, (16|36), \\d+\\)') and above is not matching('\\bdefault:')
  - BODY is not matching('(?i)database|cache') and rest is not matching('(?i)valid\\w*[.(].*\\b' ~ VALUE | literally ~ '\\b')
bug: {ERROR: "{{ '_' | here }}", MATCH: ""}
examples:
  match:
    - |
      func configure(job *Job, form url.Values) error {
      	delay, err := time.ParseDuration(form.Get("delay"))
      	if err != nil {
      		return err
      	}
      	job.Delay = delay
      	return nil
      }
  skip:
    - |
      func configure(job *Job, form url.Values) error {
      	tries, err := strconv.Atoi(form.Get("tries"))
      	if err != nil {
      		return err
      	}
      	if tries < 1 {
      		return errTooFew
      	}
      	job.Tries = tries
      	return nil
      }
    - |
      func weight(text string) (float64, bool) {
      	grams, err := strconv.ParseFloat(text, 64)
      	if err != nil {
      		return 0, false
      	}
      	return grams, true
      }
    - |
      func stamp(tag string) (time.Time, error) {
      	seconds, err := strconv.ParseInt(tag, 16, 64)
      	if err != nil {
      		return time.Time{}, err
      	}
      	return time.Unix(seconds, 0), nil
      }
