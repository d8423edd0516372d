id: python-empty-or-zero
language: python
defect: missing-guard
explanation: Nothing checks that the element is there, or that the divisor is not zero.
narrow: true
omission: true
mentions: ["if not |if len(| == 0:| <= 0:| not in "]
rule:
  kind: if_statement
  all:
    - has:
        field: condition
        any:
          - pattern: not $VALUE
          - pattern: len($VALUE) == 0
          - pattern: len($VALUE) < $_
          - pattern: len($VALUE) != $_
          - pattern: $VALUE == 0
          - pattern: $VALUE <= 0
          - pattern: $KEY not in $VALUE
    - has: {field: consequence, pattern: $BODY}
    - not: {has: {any: [{kind: elif_clause}, {kind: else_clause}]}}
needed_by: >-
  {% set v = VALUE | literally %}
  {%- if KEY %}(?<![\w.]){{ v }}\[{{ KEY | literally }}\](?! =)
  {%- else %}(?<![\w.]){{ v }}(\[-?\d+\]|\.pop\(0?\))|[/%] (len\()?{{ v }}\b(?!\.)|\b(max|min|choice|mean)\({{ v }}\)|\w, \w+ = {{ v }}\n
  {%- endif %}
where:
  - BODY is leaving and between | length < rest | length
  - between is not matching('\\btry:|\\b(if|for|while) .*' ~ VALUE | literally ~ '\\b.*\\n|' ~ VALUE | literally ~ ' = ')
  - below[between | length:] is not matching('^.* if ')
  # One error in place of another changes little.
  - BODY is not matching('\\braise ') or BODY is matching('Http|HTTP|User|Validation|BadRequest|NotFound')
  # A check above may have ruled it out.
  - above is not matching('(?m)^\\s+(assert |[\\w.]*(valid|check|ensure|require)\\w*\\()')
  # Splitting at a separator never gives an empty list.
  - >-
    'len(' in MATCH and ' == 0' not in MATCH or above is not matching(VALUE | literally ~ ' = .*split\\([^)]')
  # What another server's answer can lack, the diff cannot show.
  - function is not matching('\\b(resp|response)\\b|xpath|\\.json\\(\\)')
bug: ""
examples:
  match:
    - |
      def average(durations):
          if not durations:
              return 0
          return sum(durations) / len(durations)
    - |
      def parse(header):
          parts = header.split(" ")
          if len(parts) != 2:
              return None
          return parts[1]
  skip:
    - |
      def share(self, count):
          self.validate_params()
          if count <= 0:
              return 0
          return self.total / count
    - |
      def titles(resp):
          found = resp.json()
          if "results" not in found:
              return []
          return [result["title"] for result in found["results"]]
    - |
      def total(durations):
          if not durations:
              return 0
          return sum(durations)
    - |
      def handler(kind):
          if kind not in HANDLERS:
              raise NotImplementedError(kind)
          return HANDLERS[kind]
    - |
      def first(header):
          parts = header.split(",")
          if not parts:
              return None
          return parts[0]
