id: python-guard-second
language: python
defect: null-check
explanation: The condition uses the value before it tests for None, so None raises instead of being turned away.
narrow: true
mentions: [" is not None and | is None or "]
rule:
  kind: if_statement
  all:
    - has:
        field: condition
        all:
          - pattern: $TEST
          - any: [{pattern: $VALUE is not None and $USE}, {pattern: $VALUE is None or $USE}]
    - has: {field: consequence, pattern: $BODY}
    - not: {has: {any: [{kind: comment}, {kind: elif_clause}, {kind: else_clause}]}}
constraints:
  VALUE: {regex: '^[\w.]+$'}
  USE: {not: {any: [{kind: boolean_operator}, {kind: parenthesized_expression}]}}
let:
  value: (?<![\w.]){{ VALUE | literally }}
  both: "{{ 'yes' if TEST.startswith(VALUE ~ ' is not') else '' }}"
where:
  - USE is matching(value ~ '(\\.[a-z]|\\._[a-z]|\\[| [<>]=? )|( [<>]=? |\\blen\\()' ~ VALUE | literally ~ '(?![\\w.])')
  - "'\n' not in TEST"
  # Two tests in a row equal one `or` only if the first leaves.
  - both or (BODY is matching('^(return|raise|continue|break)\\b') and '\n' not in BODY)
before: |
  {% if both %}
  if {{ VALUE }} is not None:
      if {{ USE }}:
          {{ BODY }}
  {% else %}
  if {{ VALUE }} is None:
      {{ BODY }}
  if {{ USE }}:
      {{ BODY }}
  {% endif %}
bug:
  TEST: "{{ USE }} {{ 'and' if both else 'or' }} {{ VALUE }} is {{ 'not ' if both }}None"
examples:
  match:
    - |
      def stop(worker):
          if worker is not None and worker.is_alive():
              worker.join()
    - |
      def lookup(cache, key, now):
          entry = cache.get(key)
          if entry is None or entry.expires < now:
              return None
          return entry.value
  skip:
    - |
      def stop(worker, current):
          if worker is not None and worker != current:
              worker.join()
