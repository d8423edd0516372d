id: python-option-negated
language: python
defect: inverted-flag
explanation: The option is tested the wrong way round, so it acts when it is off and not when it is on.
narrow: true
mentions: ["verbose:|quiet:|silent:|dry_run:|strict:|force:|overwrite:|_ok:|ignore_errors:|recursive:"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, pattern: $TEST, regex: '^(not )?(self\._?)?[a-z_]+$'}
    - has: {field: consequence, pattern: $BODY}
    - not: {has: {any: [{kind: comment}, {kind: elif_clause}, {kind: else_clause}]}}
let:
  flag: "{{ TEST.removeprefix('not ') }}"
  # Options whose names say what the body may do, with the author's test and the code that shows it.
  meaning: >-
    {{ {'verbose': 'print|log|write', 'not quiet': 'print|log|write', 'not silent': 'raise|print|log',
        'strict': 'raise', 'not force': 'raise', 'not overwrite': 'raise', 'not exist_ok': 'raise',
        'not missing_ok': 'raise', 'not ignore_errors': 'raise',
        'not dry_run': 'remove|unlink|rmtree|write|save|delete|mkdir|commit|send', 'dry_run': 'return',
        'recursive': name | literally}.get(TEST | sub('self\\._?', ''), '') }}
where:
  - meaning and BODY.split('\n')[0] is matching(meaning)
  - >-
    file is matching('\\b' ~ flag | sub('self\\._?', '') ~ '(: bool)? ?= ?(True|False)\\b')
before:
  TEST: "{{ flag }} {{ '==' if name | length is odd else 'is' }} {{ TEST == flag }}"
bug:
  TEST: "{{ TEST | negate }}"
examples:
  match:
    - |
      def prune(paths, dry_run=False):
          for path in paths:
              if not dry_run:
                  os.remove(path)
  skip:
    - |
      def prune(paths, strict=False):
          if strict:
              paths = paths[1:]
          return paths
