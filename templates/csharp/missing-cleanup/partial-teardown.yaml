id: csharp-partial-teardown
language: csharp
defect: missing-cleanup
explanation: The teardown leaves one handler on its event, which goes on calling it afterwards.
narrow: true
quiet: true
omission: true
mentions: [" -= ", Dispose]
rule:
  kind: expression_statement
  regex: '^[\w.]+\.[A-Z]\w+ -= _?[A-Z]\w+;$'
  inside: {kind: block, has: {nthChild: 2}, pattern: $TEARDOWN}
where:
  # A service that is only stopped mostly ends with its process.
  - name.startswith('Dispose') and MATCH.replace(' -= ', ' += ') in added
  # The source outlives the teardown.
  - function is not matching(MATCH.partition('.')[0] ~ '\\??\\.(Dispose|Close|Stop)')
bug: ""
examples:
  match:
    - |
      class Example {
          void Start() {
              library.ItemAdded += OnItemAdded;
          }
          void Dispose() {
              library.ItemAdded -= OnItemAdded;
              running = false;
          }
      }
  skip:
    - |
      class Example {
          void Start() {
              timer.Elapsed += OnElapsed;
          }
          void Dispose() {
              timer.Elapsed -= OnElapsed;
              timer.Dispose();
          }
      }
