id: python-never-closed
language: python
defect: missing-cleanup
explanation: The function opens a file, socket or connection and never closes it.
narrow: true
# CPython closes what it collects, so the harm is seldom more than a warning. That is too little for a hard case.
shapes: [addition]
mentions: ["with open(|.open(|socket(|create_connection(", " as "]
rule:
  kind: with_statement
  regex: ^with
  all:
    - has:
        kind: with_clause
        # Not os.scandir() or urlopen(), which close themselves once they are read to the end.
        regex: '^(open|(io|gzip|bz2|tarfile|codecs|tokenize)\.open|socket\.(socket|create_connection))\(.*\) as \w+$'
        pattern: $CLAUSE
    - has: {field: body, pattern: $BODY}
    - not: {has: {kind: comment}}
let:
  handle: "{{ CLAUSE.rpartition(' as ')[2] }}"
  opening: "{{ CLAUSE.rpartition(' as ')[0] }}"
where:
  - "' as ' not in opening and BODY is naming(handle) and function is not matching('(?i)clos(e|ing)')"
  # A lone read is closed by the collector at once, and reviewers let it pass.
  - "'\n' in BODY"
bug: |
  {{ (handle ~ ' = ' ~ opening) | here }}
  {{ BODY }}
examples:
  match:
    - |
      def save(path, rows):
          with open(path, "w") as stream:
              for row in rows:
                  stream.write(row)
          publish(path)
  skip:
    - |
      def show(folder):
          with os.scandir(folder) as entries:
              for entry in entries:
                  print(entry.name)
    - |
      def load(path):
          with open(path) as stream:
              return stream.read()
