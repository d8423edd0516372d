id: python-not-passed-on
language: python
defect: missing-argument
explanation: An option is taken in or looked up, and never passed on, so it has no effect.
omission: true
rule:
  any: [{kind: keyword_argument}, {kind: pair}]
  not: {regex: '\n|^(json|data)='}
  inside:
    pattern: $LIST
    any: [{kind: argument_list}, {kind: dictionary}]
    has: {nthChild: 2}
    not: {inside: {stopBy: end, kind: call, regex: '(?i)^[\w.]*(log|print|warn|debug|echo)'}}
where:
  # Without a value that every caller must give, every call would plainly fail. An option fails only those who use it.
  - >-
    unused and above is matching('def \\w+\\(([^)]*,)?\\s*' ~ unused[0] ~ '(: [^=,\\n]+ = |=)|\\b' ~ unused[0] ~ ' = .*(\\.get\\(|config|opts|options)')
bug:
  LIST: "{{ LIST | remove(MATCH) }}"
examples:
  match:
    - |
      def fetch(url, timeout=10):
          return requests.get(url, timeout=timeout).json()
  skip:
    - |
      def fetch(url, timeout=10):
          socket.setdefaulttimeout(timeout)
          return requests.get(url, timeout=timeout).json()
    - |
      def invite(project, email):
          return Member(project=project, email=email)
