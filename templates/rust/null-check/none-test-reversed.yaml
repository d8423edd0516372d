id: rust-none-test-reversed
language: rust
defect: null-check
explanation: The test is the wrong way round, so the value is unwrapped exactly when it is None.
narrow: true
shapes: [edit]
mentions: [".is_some() {|.is_none() {", .unwrap()]
rule:
  kind: if_expression
  all:
    - has: {field: condition, all: [{pattern: $TEST}, {pattern: $VALUE.$METHOD()}]}
    - has: {field: consequence, pattern: $BODY}
constraints:
  METHOD: {regex: ^is_(some|none)$}
let:
  opposite: "{{ VALUE }}.is_{{ 'none' if METHOD == 'is_some' else 'some' }}()"
  guarded: "{{ BODY if METHOD == 'is_some' else below if BODY is leaving else '' }}"
where:
  - guarded is matching(VALUE | literally ~ '(\\.(as_\\w+|take)\\(\\))?\\.unwrap\\(')
before:
  TEST: "!{{ opposite }}"
bug:
  TEST: "{{ opposite }}"
examples:
  match:
    - |
      fn stop(&mut self) {
          if self.worker.is_some() {
              self.worker.take().unwrap().join();
          }
      }
  skip:
    - |
      fn stop(&mut self) {
          if self.worker.is_some() {
              self.stopping = true;
          }
      }
