id: python-swapped-choice
language: python
defect: inverted-flag
explanation: The conditional expression has its two values the wrong way round, so the flag does the opposite.
narrow: true
shapes: [edit]
mentions: ["=False|=True|= False|= True|: bool", "else"]
rule:
  any:
    - kind: if_statement
      all:
        - has: {field: condition, pattern: $FLAG}
        - has: {field: consequence, regex: '^(return|[\w.]+ =) .*$', pattern: $YES}
        - has: {kind: else_clause, nthChild: 3, has: {field: body, regex: '^.*$', pattern: $NO}}
    - regex: '^(return|[\w.]+ =) .*$'
      any:
        - {kind: return_statement, has: {pattern: $ON if $FLAG else $OFF}}
        - {kind: assignment, has: {field: right, pattern: $ON if $FLAG else $OFF}}
constraints:
  FLAG: {regex: '^(self\.)?\w+$'}
let:
  start: "{{ (YES or MATCH) | findall('^(?:return|[\\\\w.]+ =) ') | first }}"
  when_set: "{{ ON or YES.removeprefix(start) }}"
  when_clear: "{{ OFF or NO.removeprefix(start) }}"
where:
  - >-
    function is matching('\\b' ~ FLAG ~ '(: bool\\b| ?= ?(True|False)\\b)')
  - not NO or NO.startswith(start)
  - (when_set ~ ' ' ~ when_clear) is not matching('\\b(if|lambda|yield)\\b') and '#' not in MATCH
  # A bare tuple would bind differently in an expression.
  - (when_set ~ ' ' ~ when_clear) | sub('\\(.*?\\)+|\\[.*?\\]', '') is not matching(',')
before: |
  {% if YES %}
  {{ MATCH }}
  {% else %}
  if {{ FLAG }}:
      {{ start }}{{ when_set }}
  else:
      {{ start }}{{ when_clear }}
  {% endif %}
bug: "{{ start }}{{ when_clear }} if {{ FLAG }} else {{ when_set }}"
twin: "{{ start }}{{ when_set }} if {{ FLAG }} else {{ when_clear }}"
examples:
  match:
    - |
      def open_log(path, append=False):
          if append:
              mode = "a"
          else:
              mode = "w"
          return open(path, mode)
    - |
      def open_log(path, append=False):
          mode = "a" if append else "w"
          return open(path, mode)
  skip:
    - |
      def bounds(low, high, reverse=False):
          if reverse:
              return high, low
          else:
              return low, high
