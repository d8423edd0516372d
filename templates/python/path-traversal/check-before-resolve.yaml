id: python-check-before-resolve
language: python
defect: path-traversal
explanation: The path is tested against its folder before `..` is resolved, so `../` passes the test and leaves the folder.
narrow: true
min_severity: high
# In new code, a resolve() right below the test looks shuffled. python-path-not-resolved has those shapes.
shapes: [edit]
mentions: ["is_relative_to(|.parents|commonpath(|+ os.sep)", "resolve()|realpath(os.path.join(|abspath(os.path.join("]
rule:
  kind: expression_statement
  has:
    any:
      - pattern: $PATH = ($ROOT / $PART).resolve()
      - pattern: $PATH = $RESOLVE(os.path.join($ROOT, $PART))
  precedes:
    kind: if_statement
    pattern: $GUARD
    all:
      - has: {field: condition, any: [{matches: outside}, {has: {matches: outside}, regex: ' or ', not: {regex: ' and '}}]}
      - not: {has: {field: alternative, regex: .}}
      - has:
          field: consequence
          has: {any: [{kind: raise_statement}, {kind: return_statement}, {kind: continue_statement}, {regex: '^abort\('}]}
utils:
  # Each of these compares names only, and takes `root/../x` to be inside `root`.
  outside:
    pattern: $CHECK
    any:
      - pattern: not $PATH.is_relative_to($_)
      - pattern: $_ not in $PATH.parents
      - pattern: $PATH != $_ and not $PATH.is_relative_to($_)
      - pattern: $PATH != $_ and $_ not in $PATH.parents
      - pattern: not $PATH.startswith($_ + os.sep)
      - pattern: os.path.commonpath([$_, $PATH]) != $_
      - pattern: os.path.commonpath([$PATH, $_]) != $_
constraints:
  PATH: {kind: identifier}
  RESOLVE: {regex: '^os\.path\.(realpath|abspath)$'}
  PART: {not: {kind: string}}
let:
  joined: "{{ 'os.path.join(' ~ ROOT ~ ', ' ~ PART ~ ')' if RESOLVE else ROOT ~ ' / ' ~ PART }}"
  resolved: "{{ RESOLVE ~ '(' ~ PATH ~ ')' if RESOLVE else PATH ~ '.resolve()' }}"
  given: >-
    {{ PART | sub('\\.lstrip\\(.*\\)$', '') }}
where:
  # The twin is sound only if the folder is resolved too, and the reader must be able to see that.
  - >-
    'resolve()' in CHECK or above is matching('\\b' ~ (ROOT | literally) ~ ' = .*(resolve|realpath|abspath)\\(')
  - given is matching('^[\\w.]+$')
  # Any other defence would make the bug harmless.
  - function is not matching('[\'"]\\.\\.?[\'"/]|basename|secure_filename|sanitiz|normpath|fullmatch|isidentifier|extractall')
  # So might a helper that the name went through.
  - above is not matching('\\b' ~ (given | literally) ~ ' = (?!.*(\\.get|unquote|strip)\\().*\\(')
before:
  MATCH: "{{ PATH }} = {{ joined }}"
  CHECK: "{{ quote }}..{{ quote }} in {{ given }}{% if given == PART %} or {{ given }}.startswith({{ quote }}/{{ quote }}){% endif %}"
bug:
  MATCH: "{{ PATH }} = {{ joined }}"
  GUARD: |
    {{ GUARD | here }}
    {{ PATH }} = {{ resolved | here }}
twin:
  MATCH: |
    {{ PATH }} = {{ joined }}
    {{ PATH }} = {{ resolved }}
examples:
  match:
    - |
      def read_upload(root, name):
          path = (root / name).resolve()
          if not path.is_relative_to(root.resolve()):
              raise PermissionError(name)
          return path.read_bytes()
    - |
      def read_upload(folder, name):
          root = os.path.realpath(folder)
          path = os.path.realpath(os.path.join(root, name))
          if os.path.commonpath([root, path]) != root or not os.path.isfile(path):
              return None
          return load(path)
  skip:
    - |
      def read_upload(root, raw):
          name = validate(raw)
          path = (root / name).resolve()
          if not path.is_relative_to(root.resolve()):
              raise PermissionError(name)
          return path.read_bytes()
    - |
      def read_upload(root, name):
          if ".." in name:
              raise ValueError(name)
          path = (root / name).resolve()
          if not path.is_relative_to(root.resolve()):
              raise PermissionError(name)
          return path.read_bytes()
    - |
      def read_upload(name):
          path = (ROOT / name).resolve()
          if not path.is_relative_to(ROOT):
              raise PermissionError(name)
          return path.read_bytes()
