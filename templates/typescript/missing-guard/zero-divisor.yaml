id: typescript-zero-divisor
language: [typescript, javascript]
defect: missing-guard
explanation: With nothing to count, the division by zero gives NaN or Infinity.
narrow: true
quiet: true
omission: true
mentions: [" / ", "100 : 0|) : 0|ount : 0|otal : 0|length : 0|s : 0|=== 0 ? 0"]
rule:
  any:
    - pattern: '$TOTAL > 0 ? $RATIO : 0'
    - pattern: '$TOTAL !== 0 ? $RATIO : 0'
    - pattern: '$TOTAL === 0 ? 0 : $RATIO'
    - pattern: '$TOTAL ? $RATIO : 0'
constraints:
  TOTAL: {regex: '^[\w.]+$'}
where:
  - RATIO is matching(' / (Number\\()?' ~ TOTAL | literally ~ '(?![\\w.])')
  # A row of a group has at least one member.
  - TOTAL is not matching('^row\\.') and above is not matching('\\.map\\(.*$')
  # A style ignores NaN, and a component may hide it.
  - above is not matching('((width|height):\\s.*|=\\{)$')
bug: "{{ RATIO }}"
examples:
  match:
    - |
      function progress(tasks: Task[]) {
        const done = tasks.filter((task) => task.done).length;
        return tasks.length > 0 ? (done / tasks.length) * 100 : 0;
      }
  skip:
    - |
      function seconds(millis?: number) {
        return millis ? millis / 1000 : 0;
      }
    - |
      function draw(done: number, total: number) {
        bar.css({ width: total > 0 ? done / total : 0 });
      }
