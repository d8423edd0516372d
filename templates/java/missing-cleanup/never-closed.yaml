id: java-never-closed
language: java
defect: missing-cleanup
explanation: What the function opens is never closed, so each call leaks a handle.
narrow: true
quiet: true
shapes: [addition, commit]
mentions: ["try (", "Cursor |File|Socket|getConnection(|Statement(|openStream("]
rule:
  kind: try_with_resources_statement
  all:
    - has: {field: resources, has: {pattern: $OPENING, all: [{nthChild: 1}, {nthChild: {position: 1, reverse: true}}]}}
    - not: {has: {nthChild: 3}}
    - has: {field: body, kind: block, pattern: $BODY}
  inside: {kind: block}
  # Its locals move to the block around it, where they must meet no others.
  not: {precedes: {regex: '^\w'}}
constraints:
  # Calls that every reader knows to need a close.
  OPENING: {regex: '^Cursor \w+ = |^[\w.<> ]+ = .*(new (File(In|Out)putStream|FileReader|FileWriter|RandomAccessFile|ZipFile|Socket)|Files\.new\w+|FileChannel\.open|\.getConnection|\.(prepare|create)Statement|\.openStream)\(.*\)$'}
where:
  - function is not matching('(?i)clos(e|ing)|dispos')
bug: |
  {{ OPENING | here }};
  {{ BODY | unwrap }}
examples:
  match:
    - |
      class Example {
          int first(String path) {
              try (InputStream in = new FileInputStream(path)) {
                  return in.read();
              }
          }
      }
  skip:
    - |
      class Example {
          int first(byte[] data) {
              try (InputStream in = new ByteArrayInputStream(data)) {
                  return in.read();
              }
          }
      }
