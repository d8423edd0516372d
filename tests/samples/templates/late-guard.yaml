id: sample-late-guard
language: python
defect: late-guard
narrow: true
mentions: [is None]
rule:
  kind: if_statement
  has: {field: condition, pattern: $VALUE is None}
  precedes: {pattern: $NEXT, kind: expression_statement}
before: ""
bug:
  MATCH: ""
  NEXT: |
    {{ NEXT | here }}
    {{ MATCH }}
examples:
  match:
    - |
      def send(user):
          if user is None:
              return
          user.notify()
