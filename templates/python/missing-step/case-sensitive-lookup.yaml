id: python-case-sensitive-lookup
language: python
defect: missing-step
explanation: A name that a person typed is looked up in its exact case, so another spelling of it is not found.
narrow: true
quiet: true
omission: true
mentions: ["name__iexact=|mail__iexact=|title__iexact=|func.lower("]
rule:
  any:
    - {kind: identifier, regex: '(name|mail|title)__iexact$', inside: {kind: keyword_argument, field: name, inside: {inside: {regex: '\.(filter|get|exclude)\(|^Q\('}}}}
    - {pattern: func.lower($COLUMN), inside: {kind: comparison_operator, regex: '== .*\.lower\(\)$'}}
where:
  # With an alternative, a miss may do no harm.
  - below is not matching('^.*\\) or ')
bug: "{{ COLUMN or MATCH.replace('__iexact', '') }}"
examples:
  match:
    - |
      def is_taken(address):
          return User.objects.filter(email__iexact=address).exists()
    - |
      def find(session, title):
          return session.query(Label).filter(func.lower(Label.title) == title.lower()).first()
  skip:
    - |
      def find(code):
          return Country.objects.get(code__iexact=code)
    - |
      def label(title, known):
          return Label.objects.filter(title__iexact=title).first() or known
