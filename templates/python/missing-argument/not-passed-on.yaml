id: python-not-passed-on
language: python
defect: missing-argument
explanation: A value is taken in or worked out, and never passed on, so it has no effect.
narrow: true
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
  - unused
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
