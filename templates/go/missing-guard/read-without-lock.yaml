id: go-read-without-lock
language: go
defect: missing-guard
explanation: State that the change guards with a lock elsewhere is read here without it, which races with a writer.
narrow: true
quiet: true
omission: true
mentions: ["RUnlock()|Unlock()\n\treturn|Unlock()\n\n\treturn", "defer "]
rule:
  kind: defer_statement
  regex: '^defer \w+\.[\w.]+\.R?Unlock\(\)$'
  follows: {pattern: $LOCK, regex: '^\w+\.[\w.]+\.R?Lock\(\)$'}
  precedes: {regex: .}
let:
  mutex: "{{ LOCK.rpartition('.')[0] }}"
  owner: "{{ LOCK.partition('.')[0] }}"
  fields: "{{ rest | findall('\\\\b' ~ owner ~ '\\\\.(\\\\w+)\\\\b(?!\\\\()') | unique | join('|') }}"
where:
  - fields and function is not matching('(?i)//.*(lock|safe|concurr)') and 'ock()' not in above.rpartition(LOCK)[0] ~ below
  # Nothing else runs while a service starts or stops.
  - name is not matching('(?i)^(init|start|stop|shutdown|close)')
  # It only reads.
  - rest is not matching('\\b' ~ owner ~ '\\.[\\w.]+(\\[.*\\])?( [-+]?= |\\+\\+|--)|delete\\(')
  - "'RLock' in LOCK or rest.strip().startswith('return') and '(' not in rest"
  # The change shows a write to one of the fields under this lock.
  - added is matching(mutex | literally ~ '\\.Lock\\(\\)\\n(?:(?!\\}|func ).*\\n){0,25}?\\s*' ~ owner ~ '\\.(' ~ fields ~ ')\\b[\\w.]*(\\[.*\\])?( [-+]?= |\\+\\+)')
  # A race on a map is a crash, and a closure that is there for the lock would give it away.
  - rest is not matching('\\.(' ~ fields ~ ')\\[[a-z]') and 'func() {' not in above
bug: {LOCK: "", MATCH: ""}
examples:
  match:
    - |
      func (m *Meter) Last() Reading {
      	m.mu.RLock()
      	defer m.mu.RUnlock()
      	return m.last
      }

      func (m *Meter) Record(reading Reading) {
      	m.mu.Lock()
      	defer m.mu.Unlock()
      	m.last = reading
      }
  skip:
    - |
      func (m *Meter) Unit() string {
      	m.mu.RLock()
      	defer m.mu.RUnlock()
      	return m.unit
      }
    - |
      func (m *Meter) Start() error {
      	m.mu.RLock()
      	defer m.mu.RUnlock()
      	return m.probe.Start()
      }

      func (m *Meter) Use(probe Probe) {
      	m.mu.Lock()
      	defer m.mu.Unlock()
      	m.probe = probe
      }
