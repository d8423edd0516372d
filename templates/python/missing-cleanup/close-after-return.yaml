id: python-close-after-return
language: python
defect: missing-cleanup
explanation: The file is closed below the `return`, which is never reached, so every call leaves it open.
narrow: true
# CPython closes what it collects, so the harm is seldom more than a warning. That is too little for a hard case.
shapes: [addition]
mentions: ["with open(|.open(", "return "]
rule:
  kind: with_statement
  regex: ^with
  all:
    - has: {kind: with_clause, pattern: $CLAUSE, regex: '^(open|[\w.]+\.open)\(.*\) as \w+$'}
    - has: {field: body, pattern: $BODY, has: {nthChild: {position: 1, reverse: true}, kind: return_statement}}
    - not: {has: {kind: comment}}
let:
  handle: "{{ CLAUSE.rpartition(' as ')[2] }}"
  opening: "{{ CLAUSE.rpartition(' as ')[0] }}"
where:
  - "' as ' not in opening and BODY is naming(handle) and BODY.count('\n') < 6"
bug: |
  {{ (handle ~ ' = ' ~ opening) | here }}
  {{ BODY }}
  {{ (handle ~ '.close()') | here }}
examples:
  match:
    - |
      def load(path):
          with open(path) as stream:
              return json.load(stream)
  skip:
    - |
      def load(path):
          with open(path) as stream:
              settings = json.load(stream)
          return settings
