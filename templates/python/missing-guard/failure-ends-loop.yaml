id: python-failure-ends-loop
language: python
defect: missing-guard
explanation: One item that fails ends the loop, so the items after it are silently left out.
narrow: true
quiet: true
shapes: [commit]
mentions: ["except ", " continue\n", "for ", "log.|logger.|logging.|print("]
rule:
  kind: continue_statement
  follows: {kind: expression_statement, regex: '^[\w.]*(log\w*\.\w+|r?print)\('}
  inside:
    inside:
      kind: except_clause
      pattern: $HANDLER
      inside: {has: {field: body, pattern: $BODY}, inside: {stopBy: {any: [{kind: for_statement}, {kind: while_statement}]}, kind: for_statement, pattern: $LOOP}}
where:
  # The failure comes from a file, a server or another program.
  - >-
    HANDLER is matching('^.*((OS|IO|Read|Write|File\\w*|Permission|Connection|HTTP|API|Process|Filesystem)Error|DoesNotExist|RequestException|Timeout)')
    or BODY is matching('\\b(open|read_text|read_bytes|urlopen|(requests|httpx|shutil|subprocess)\\.\\w+)\\(')
  # The items are separate pieces of work, and not attempts at one.
  - LOOP is not matching('^for .* in range\\(|\\b(break|return)\\b')
bug: break
examples:
  match:
    - |
      def index(paths):
          for path in paths:
              try:
                  text = path.read_text()
              except OSError as error:
                  log.warning("cannot read %s: %s", path, error)
                  continue
              store(text)
  skip:
    - |
      def index(rows):
          for row in rows:
              try:
                  year = int(row.year)
              except ValueError:
                  log.warning("no year in %s", row)
                  continue
              store(year)
