id: python-path-not-resolved
language: python
defect: path-traversal
explanation: The folder is resolved but not the name joined to it, so `../` passes the test below and leaves the folder.
narrow: true
min_severity: high
mentions: ["relative_to(|.parents|commonpath(|+ os.sep)", ").resolve()|realpath(os.path.join(|abspath(os.path.join("]
rule:
  any:
    - pattern: ($ROOT / $PART).resolve()
    - pattern: $ROOT.joinpath($PART).resolve()
    - pattern: $RESOLVE(os.path.join($ROOT, $PART))
  inside:
    kind: assignment
    has: {field: left, pattern: $PATH}
    inside:
      precedes: {stopBy: end, has: {stopBy: end, matches: containment}}
utils:
  # Each of these compares names only, and takes `root/../x` to be inside `root`.
  containment:
    any:
      - pattern: not $PATH.is_relative_to($_)
      - {pattern: $PATH.relative_to($_), inside: {kind: expression_statement}}
      - pattern: $_ not in $PATH.parents
      - pattern: not $PATH.startswith($_ + os.sep)
      - pattern: os.path.commonpath([$_, $PATH])
      - pattern: os.path.commonpath([$PATH, $_])
constraints:
  PATH: {kind: identifier}
  ROOT: {any: [{kind: identifier}, {kind: attribute}, {kind: call}]}
  RESOLVE: {regex: '^os\.path\.(realpath|abspath)$'}
  PART: {not: {kind: string}}
let:
  given: >-
    {{ PART | sub('\\.lstrip\\(.*\\)$', '') }}
  # Nobody resolves a folder twice.
  root_is_resolved: >-
    {{ 'yes' if file is matching('(?m)^\\s*' ~ (ROOT | literally) ~ ' = .*(resolve|realpath|abspath)') else '' }}
where:
  - given is matching('^[\\w.]+$')
  # Any other defence would make the bug harmless.
  - function is not matching('[\'"]\\.\\.?[\'"/]|basename|secure_filename|sanitiz|normpath|fullmatch|isidentifier|extractall')
  # So might a helper that the name went through.
  - above is not matching('\\b' ~ (given | literally) ~ ' = (?!.*(\\.get|unquote|strip)\\().*\\(')
  - below is not matching(PATH ~ '\\.resolve\\(|(real|abs)path\\(' ~ PATH)
  - "'resolve(' not in ROOT"
bug: |
  {% if root_is_resolved %}
  {{ 'os.path.join(' ~ ROOT ~ ', ' ~ PART ~ ')' if RESOLVE else ROOT ~ ' / ' ~ PART }}
  {% elif RESOLVE %}
  os.path.join({{ RESOLVE }}({{ ROOT }}), {{ PART }})
  {% else %}
  {{ ROOT }}.resolve() / {{ PART }}
  {% endif %}
examples:
  match:
    - |
      def read_upload(root, name):
          path = (root / name).resolve()
          if not path.is_relative_to(root.resolve()):
              raise PermissionError(name)
          return path.read_bytes()
    - |
      def read_upload(root, name):
          path = os.path.realpath(os.path.join(root, name))
          if not path.startswith(root + os.sep):
              return None
          return load(path)
  skip:
    - |
      def read_upload(root, raw):
          name = validate(raw)
          path = (root / name).resolve()
          if not path.is_relative_to(root):
              raise PermissionError(name)
          return path.read_bytes()
    - |
      def check_layout(root, entry, output):
          path = (root / entry).resolve()
          if path.is_relative_to(output):
              warn("inside the output folder")
    - |
      def read_settings(root, name):
          path = (root / name).resolve()
          return path.read_text()
    - |
      def read_upload(root, name):
          path = (root / name).resolve()
          if not path.is_relative_to(root) or not path.resolve().is_relative_to(root):
              raise PermissionError(name)
          return path.read_bytes()
