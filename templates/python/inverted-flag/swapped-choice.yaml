id: python-swapped-choice
language: python
defect: inverted-flag
explanation: The conditional expression has its two values the wrong way round, so the flag does the opposite.
narrow: true
shapes: [edit]
mentions: ["is_|.is|if is|has_|can_|should_|use_|ed:|able:|ed else |=False|=True|= False|= True|: bool", "else|return ", "if "]
rule:
  any:
    - kind: if_statement
      all:
        - has: {field: condition, pattern: $FLAG}
        - has: {field: consequence, regex: '^(return|[\w.]+ =) .*$', pattern: $YES}
        - any:
            - has: {kind: else_clause, nthChild: 3, has: {field: body, regex: '^.*$', pattern: $NO}}
            - not: {has: {field: alternative, regex: .}}
              precedes: {kind: return_statement, regex: '^.*$', pattern: $NEXT}
    - regex: '^(return|[\w.]+ =) .*$'
      any:
        - {kind: return_statement, has: {pattern: $ON if $FLAG else $OFF}}
        - {kind: assignment, has: {field: right, pattern: $ON if $FLAG else $OFF}}
constraints:
  FLAG: {regex: '^[\w.]+(\([\w.]*\))?$'}
let:
  start: "{{ (YES or MATCH) | findall('^(?:return|[\\\\w.]+ =) ') | first }}"
  when_set: "{{ ON or YES.removeprefix(start) }}"
  when_clear: "{{ OFF or (NO or NEXT).removeprefix(start) }}"
where:
  # A flag is declared as one, or named as a question.
  - >-
    FLAG is matching('(^|[._])(is_?|has_|can_|should_|use_)[a-z]\\w*(\\(|$)|(ed|able)$') or
    file is matching('\\b' ~ FLAG.split('.')[-1] | literally ~ '(: bool\\b| ?= ?(True|False)\\b)')
  # Swapping True and False would be spelt with `not`.
  - when_set not in ['True', 'False'] or when_clear not in ['True', 'False']
  - ON or (NO or NEXT).startswith(start)
  - (when_set ~ ' ' ~ when_clear) is not matching('\\b(if|lambda|yield)\\b') and '#' not in MATCH ~ below.split('\n')[0]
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
bug:
  MATCH: "{{ start }}{{ when_clear }} if {{ FLAG }} else {{ when_set }}"
  NEXT: ""
twin:
  MATCH: "{{ start }}{{ when_set }} if {{ FLAG }} else {{ when_clear }}"
  NEXT: ""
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
