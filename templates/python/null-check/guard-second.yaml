id: python-guard-second
language: python
defect: null-check
explanation: The condition uses the value before it tests for None, so None raises instead of being turned away.
narrow: true
mentions: [" is not None and | is None or |=None|= None|.get(|.match(|.search(", " and | or "]
rule:
  kind: boolean_operator
  regex: ^.*$
  any:
    - {pattern: $CHECK and $USE, has: {field: left, regex: '^[\w.]+( is not None)?$'}}
    - {pattern: $CHECK or $USE, has: {field: left, regex: '^([\w.]+ is None|not [\w.]+)$'}}
  all:
    - any:
        # An `if` that `before` can split in two.
        - inside:
            kind: if_statement
            pattern: $IF
            has: {field: consequence, pattern: $BODY}
            not: {has: {any: [{kind: comment}, {kind: elif_clause}, {kind: else_clause}]}}
        # Elsewhere, the edit adds the second test.
        - pattern: $LONE
          inside: {any: [{kind: if_statement}, {kind: elif_clause}, {kind: return_statement}, {kind: boolean_operator}]}
constraints:
  USE: {not: {any: [{kind: boolean_operator}, {kind: parenthesized_expression}]}}
let:
  value: "{{ CHECK.removeprefix('not ').split()[0] | literally }}"
  joint: "{{ MATCH.removeprefix(CHECK).split()[0] }}"
  # Two tests in a row equal one `or` only if the first leaves.
  split: "{{ 'yes' if IF and (joint == 'and' or (BODY is leaving and '\n' not in BODY)) }}"
  origin: "{{ above | sub('(?s)\"\"\".*?\"\"\"', '') | findall('(?<![\\\\w.])' ~ value ~ '(?::| ?=(?!=)).*') | last | default('') }}"
where:
  # Nobody would have returned the bare `value is None`.
  - joint == 'and' or above is not matching('return $')
  # A comment would describe a test that `before` lacks.
  - split or '#' not in below.split('\n')[:2] | join
  - USE is matching('(?<![\\w.])' ~ value ~ '(\\._?[a-z]|\\[| [<>]=? )|( [<>]=? | in |\\blen\\()' ~ value ~ '(?![\\w.])')
  # A test of truth may be for emptiness, so there the function must show that the value can be None.
  - >-
    ' is ' in CHECK or
    origin is matching('^[\\w.]+(: [^=,]+)? ?= ?(None\\b|[\\w.]+\\.(get\\([^,]*\\)|(match|search)\\(.*\\))$)')
before:
  IF: |
    {% if not split %}
    {{ IF | put(MATCH, CHECK) }}
    {% elif joint == 'and' %}
    if {{ CHECK }}:
        if {{ USE }}:
            {{ BODY }}
    {% else %}
    if {{ CHECK }}:
        {{ BODY }}
    if {{ USE }}:
        {{ BODY }}
    {% endif %}
  LONE: "{{ CHECK }}"
bug: "{{ MATCH | swap }}"
examples:
  match:
    - |
      def stop(worker):
          if worker is not None and worker.is_alive():
              worker.join()
    - |
      def lookup(cache, key, now):
          entry = cache.get(key)
          if not entry or entry.expires < now:
              return None
          return entry.value
    - |
      def is_running(self):
          return self._worker is not None and self._worker.is_alive()
  skip:
    - |
      def stop(worker, current):
          if worker is not None and worker != current:
              worker.join()
    - |
      def is_comment(line):
          return line and line.startswith("#")
    - |
      def is_valid(length):
          return length is None or length >= 0
