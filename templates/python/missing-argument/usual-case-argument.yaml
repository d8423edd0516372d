id: python-usual-case-argument
language: python
defect: missing-argument
explanation: The call lacks the argument that covers a folder that exists or a key that is absent, so it raises then.
narrow: true
omission: true
mentions: ["exist_ok=|kwargs.pop(|session.pop(|headers.pop(|params.pop(|cache.pop("]
rule:
  nthChild: {position: 1, reverse: true}
  inside: {kind: argument_list, pattern: $LIST}
  any:
    - regex: ^exist_ok=True$
    - {nthChild: 2, inside: {inside: {regex: '^[\w.]*(kwargs|session|headers|params|cache)\.pop\('}}}
where:
  # Nothing has made sure that the key is there.
  - MATCH is matching('exist_ok') or above is not matching('\\bif .* in ')
  - above is not matching('\\btry:|\\.exists\\(|\\.is_?dir\\(|(?i:te?mp)')
bug:
  LIST: "{{ LIST | remove(MATCH) }}"
examples:
  match:
    - |
      def save(folder, report):
          folder.mkdir(exist_ok=True)
          report.write(folder)
  skip:
    - |
      def save(folder, report):
          if not folder.exists():
              folder.mkdir(exist_ok=True)
          report.write(folder)
