id: python-unchecked-lookup
language: python
defect: null-check
explanation: The result of a lookup that can find nothing is used without a check, so a miss raises on None.
narrow: true
shapes: [addition, commit]
mentions: [".get(|.match(|.search(|.fullmatch(|.fetchone(", " is None:|if not "]
rule:
  kind: if_statement
  all:
    - has: {field: condition, any: [{pattern: $VALUE is None}, {pattern: not $VALUE}]}
    - not: {has: {field: alternative, regex: .}}
    - has:
        field: consequence
        has:
          nthChild: {position: 1, reverse: true}
          any: [{kind: return_statement}, {kind: raise_statement}, {kind: continue_statement}]
    - follows: {kind: expression_statement, has: {pattern: $VALUE = $LOOKUP}}
    - precedes: {pattern: $NEXT, not: {any: [{kind: comment}, {kind: try_statement}]}}
constraints:
  VALUE: {kind: identifier}
  LOOKUP:
    any:
      - pattern: $_.get($_KEY)
      - pattern: $_.fetchone()
      - {kind: call, has: {field: function, regex: '(?i)(\bre|_re|_rx|regexp?|pattern)\.(match|search|fullmatch)$'}}
where:
  # A queue's get() waits, and a client's raises.
  - LOOKUP is not matching('(?i)(queue|objects|client|session|requests)\\.get\\(')
  # A pattern with `*` may match any text, and a guard that "cannot happen" guards nothing.
  - "'*' not in LOOKUP and MATCH is not matching('(?i)assert|happen|pragma')"
  - NEXT.split('\n')[0] is matching('^((?!\\b(and|or|lambda)\\b| if ).)*(?<![\\w.])' ~ VALUE ~ '(\\.[a-z]|\\[)')
  - "' if ' not in NEXT.split('\n')[0]"
bug:
  MATCH: ""
  NEXT: "{{ NEXT.partition('\n')[0] | here }}{{ NEXT.partition('\n')[1:] | join }}"
examples:
  match:
    - |
      def parse_version(text):
          found = re.match(r"(\d+)\.(\d+)", text)
          if found is None:
              raise ValueError(text)
          return int(found[1]), int(found[2])
  skip:
    - |
      def indent_of(line):
          found = re.match(r" *", line)
          if found is None:
              return ""
          return found.group()
    - |
      def owner(registry, key):
          entry = registry.load(key)
          if entry is None:
              raise KeyError(key)
          return entry.owner
