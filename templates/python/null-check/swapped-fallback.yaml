id: python-swapped-fallback
language: python
defect: null-check
explanation: The conditional expression uses the value when it is None, and the fallback when it is not.
narrow: true
shapes: [edit]
mentions: [" is None:| is not None:| None else ", "else|return "]
rule:
  any:
    - kind: if_statement
      all:
        - has: {field: condition, matches: test}
        - has: {field: consequence, regex: '^(return|[\w.]+ =) .*$', pattern: $YES}
        - any:
            - has: {kind: else_clause, nthChild: 3, has: {field: body, regex: '^.*$', pattern: $NO}}
            - not: {has: {field: alternative, regex: .}}
              precedes: {kind: return_statement, regex: '^.*$', pattern: $NEXT}
    - regex: '^(return|[\w.]+ =) .*$'
      any: [{kind: return_statement}, {kind: assignment}]
      has: {pattern: $ON if $_ else $OFF, has: {nthChild: 2, matches: test}}
utils:
  test: {pattern: $TEST, regex: '^[\w.]+ is (not )?None$'}
let:
  start: "{{ (YES or MATCH) | findall('^(?:return|[\\\\w.]+ =) ') | first }}"
  when_true: "{{ ON or YES.removeprefix(start) }}"
  when_false: "{{ OFF or (NO or NEXT).removeprefix(start) }}"
where:
  - ON or (NO or NEXT).startswith(start)
  - >-
    (when_true if ' not ' in TEST else when_false)
    is matching('(?<![\\w.])' ~ TEST.split()[0] | literally ~ '(\\._?[a-z]|\\[|\\()')
  - (when_true ~ ' ' ~ when_false) is not matching('\\b(if|lambda|yield|and|or)\\b') and '#' not in MATCH ~ below.split('\n')[0]
  # A bare tuple would bind differently in an expression.
  - (when_true ~ ' ' ~ when_false) | sub('\\(.*?\\)+|\\[.*?\\]', '') is not matching(',')
before: |
  {% if YES %}
  {{ MATCH }}
  {% else %}
  if {{ TEST }}:
      {{ start }}{{ when_true }}
  else:
      {{ start }}{{ when_false }}
  {% endif %}
bug:
  MATCH: "{{ start }}{{ when_false }} if {{ TEST }} else {{ when_true }}"
  NEXT: ""
twin:
  MATCH: "{{ start }}{{ when_true }} if {{ TEST }} else {{ when_false }}"
  NEXT: ""
examples:
  match:
    - |
      def name_of(db, key):
          row = db.find(key)
          if row is None:
              return "unknown"
          return row["name"]
    - |
      def describe(owner):
          label = owner.name if owner is not None else "nobody"
          return label.title()
  skip:
    - |
      def port_of(port):
          if port is None:
              return 80
          return port
