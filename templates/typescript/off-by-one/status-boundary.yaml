id: typescript-status-boundary
language: [typescript, javascript]
defect: off-by-one
explanation: The first status of a class, 400 or 500, is put in the class below it.
narrow: true
quiet: true
shapes: [commit]
mentions: [">= 400|>= 500|< 400|< 500", "tatus|ode"]
rule:
  any: [{pattern: $STATUS >= $FIRST}, {pattern: $STATUS < $FIRST}]
constraints:
  STATUS: {regex: '(?i)^[\w.?]*(status|code)$'}
  FIRST: {regex: '^[45]00$'}
where:
  # An error has no address to redirect to.
  - below is not matching('^ && .*location')
bug: "{{ MATCH | nudge }}"
examples:
  match:
    - |
      function shouldRetry(response: Response) {
        return response.status >= 500;
      }
  skip:
    - |
      function isOk(response: Response) {
        return response.status >= 200 && response.status < 300;
      }
