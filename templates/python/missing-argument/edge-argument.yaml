id: python-edge-argument
language: python
defect: missing-argument
explanation: The call lacks the argument that covers nothing found, a file that is gone, or a second separator, so it raises then.
narrow: true
quiet: true
omission: true
mentions: ["next(|max(|min(|missing_ok=|split(", "next(|default=|missing_ok=|, 1)|,1)|maxsplit=1"]
rule:
  nthChild: {position: 1, reverse: true}
  inside: {kind: argument_list, pattern: $LIST, inside: {kind: call, has: {field: function, pattern: $CALLEE}}}
  any:
    - regex: ^missing_ok=True$
    - {regex: ^default=, inside: {inside: {regex: '^(max|min)\('}}}
    - {nthChild: 2, inside: {inside: {regex: '^next\(\s*(\(|iter\(|filter\()'}}}
    - regex: '^(maxsplit=)?1$'
      nthChild: 2
      inside:
        inside:
          regex: '\.split\(["''][:=, ] ?["'']'
          # What follows the separator is free text, which may hold it again.
          inside: {kind: assignment, has: {field: left, regex: '^\w+, (\w*_)?(v|val|value|password|pw|rest|message|msg|text|title|name|query|args?|url|path)$'}}
where:
  - above is not matching('\\btry:|\\.exists\\(|\\.is_?dir\\(|(?i:te?mp)')
bug:
  LIST: "{{ LIST | remove(MATCH) | sub('^\\\\((\\\\(.* for .*\\\\))\\\\)$', '\\\\1') }}"
examples:
  match:
    - |
      def header(line):
          name, value = line.split(":", 1)
          return name, value.strip()
    - |
      def owner(members):
          return next((it for it in members if it.is_owner), None)
  skip:
    - |
      def scheme(url):
          return url.split(":", 1)[0]
    - |
      def rows(reader):
          next(reader, None)
          return list(reader)
    - |
      def digest(stored):
          salt, hashed = stored.split(":", 1)
          return hashed
