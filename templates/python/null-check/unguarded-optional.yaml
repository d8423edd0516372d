id: python-unguarded-optional
language: python
defect: null-check
explanation: An argument that defaults to None is used without a check, so a call that leaves it out raises.
narrow: true
shapes: [addition, commit]
mentions: ["=None|= None", " is None:| is not None:"]
rule:
  kind: if_statement
  all:
    - any:
        - has: {field: condition, pattern: $VALUE is not None}
        - all:
            - has: {field: condition, pattern: $VALUE is None}
            - has: {field: consequence, has: {has: {pattern: $VALUE = $DEFAULT}}}
    - has: {field: consequence, pattern: $BODY}
    - not: {has: {any: [{kind: comment}, {kind: elif_clause}, {kind: else_clause}]}}
    - not: {follows: {kind: comment}}
    - inside: {kind: block, inside: {kind: function_definition, has: {field: parameters, pattern: $PARAMETERS}}}
constraints:
  VALUE: {kind: identifier}
let:
  # From the first line that names the value. It must be a plain statement of the function, so that it always runs.
  code: "{{ below if DEFAULT else '\n' ~ above.split('\n')[-1] ~ BODY }}"
  first: "{{ code | findall('(?m)^.*(?<![\\\\w.])' ~ VALUE ~ '\\\\b.*') | first | default('') }}"
where:
  - PARAMETERS is matching('\\b' ~ VALUE ~ '(:[^=]*?)? ?= ?None\\b') and PARAMETERS is not matching('\\b' ~ VALUE ~ ':[^=]*, \\w+:')
  - above.partition(PARAMETERS)[2] | sub('(?s)""".*?"""', '') is not naming(VALUE)
  - first is matching('(?<![\\w.])' ~ VALUE ~ '(\\.[a-z]|\\[|\\()|\\bfor .* in ' ~ VALUE ~ ':')
  - first is matching('^' ~ above.split('\n')[-1] ~ '\\w') and first is not matching('\\S.*\\b(if|and|or)\\b|#')
  # Without its guard, a body that leaves would make the rest unreachable.
  - BODY is not leaving
  - not DEFAULT or '\n' not in BODY
bug: "{{ '' if DEFAULT else BODY | here }}"
examples:
  match:
    - |
      def request(url, headers=None):
          if headers is None:
              headers = {}
          headers.setdefault("Accept", "*/*")
          return send(url, headers)
    - |
      def request(url, extra=None):
          headers = {"Accept": "*/*"}
          if extra is not None:
              for name, value in extra.items():
                  headers[name.title()] = value
          return send(url, headers)
  skip:
    - |
      def is_inside(path, folder=None):
          if folder is not None:
              return folder.contains(path)
          return False
    - |
      def request(url, headers=None):
          if headers is None:
              headers = {}
          return send(url, headers)
    - |
      def request(url, headers):
          if headers is None:
              headers = {}
          headers.setdefault("Accept", "*/*")
          return send(url, headers)
