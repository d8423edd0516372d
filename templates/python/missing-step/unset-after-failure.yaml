id: python-unset-after-failure
language: python
defect: missing-step
explanation: The failure is reported, and the code then crashes on the value that it did not get.
narrow: true
quiet: true
omission: true
mentions: ["try:", "except ", " return\n| return None\n| return False\n| return []\n| return {}\n| return redirect(", "log.|logger.|logging.|print(|flash(|messages."]
rule:
  kind: return_statement
  regex: '^return( None| False| \[\]| \{\}| redirect\(.*)?$'
  follows: {kind: expression_statement, regex: '^[\w.]*(log\w*\.\w+|print|flash|messages\.\w+)\('}
  inside:
    inside:
      kind: except_clause
      # A catch-all may be mere caution.
      not: {regex: '^except( (Base)?Exception\b|:)'}
      inside:
        not: {any: [{has: {kind: else_clause}}, {inside: {stopBy: end, kind: try_statement}}]}
        has: {field: body, has: {nthChild: {position: 1, reverse: true}, has: {kind: assignment, has: {field: left, kind: identifier, pattern: $RESULT}}}}
needed_by: '(?<![\w."'']){{ RESULT }}\b(?! ?=)'
where:
  - above | findall('\\b' ~ RESULT ~ '\\b ?[=:,)]') | length == 1
  - between is not matching('\\b(if|except|else|try)\\b')
bug: ""
examples:
  match:
    - |
      def load(path):
          try:
              text = path.read_text()
          except OSError:
              log.warning("cannot read %s", path)
              return
          store(text)
  skip:
    - |
      def load(path, text=""):
          try:
              text = path.read_text()
          except OSError:
              log.warning("cannot read %s", path)
              return
          store(text)
