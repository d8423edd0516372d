id: typescript-uncaught
language: [typescript, javascript]
defect: missing-guard
explanation: The call throws for malformed input, and nothing handles that.
narrow: true
omission: true
mentions: ["catch", "JSON.parse(|new URL(|decodeURI|new RegExp("]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $BODY, regex: 'JSON\.parse\(|new (URL|RegExp)\(|decodeURI', not: {has: {nthChild: 5}}}
    # One error in place of another changes little.
    - has: {field: handler, not: {regex: 'throw'}}
    - not: {any: [{has: {kind: finally_clause}}, {inside: {stopBy: end, kind: try_statement}}]}
where:
  - BODY.count('\n') < 10 and BODY is not naming('await')
  # A call that only tests the text would be left with no purpose.
  - BODY is not matching('(?m)^\\s*(new URL|new RegExp|JSON\\.parse)\\(')
bug: "{{ MATCH | unwrap }}"
examples:
  match:
    - |
      function host(link: string) {
        try {
          return new URL(link).hostname;
        } catch {
          return undefined;
        }
      }
  skip:
    - |
      function host(link: string) {
        try {
          return new URL(link).hostname;
        } catch {
          throw new Error("not a link");
        }
      }
