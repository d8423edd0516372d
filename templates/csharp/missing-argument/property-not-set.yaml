id: csharp-property-not-set
language: csharp
defect: missing-argument
explanation: A value is taken in and never given to the new object, so it has no effect.
narrow: true
omission: true
mentions: ["new "]
rule:
  kind: assignment_expression
  regex: ^\w+ = .*$
  inside: {kind: initializer_expression, pattern: $LIST, has: {nthChild: 2}}
where:
  # The compiler refuses to leave a required property out.
  - unused and file is not naming('required')
bug:
  LIST: "{{ LIST | remove(MATCH) }}"
examples:
  match:
    - |
      class Example {
          Request Build(string url, int timeout) {
              return new Request { Url = url.Trim(), Timeout = timeout };
          }
      }
  skip:
    - |
      class Example {
          Request Build() {
              return new Request { Url = home, Timeout = 5 };
          }
      }
