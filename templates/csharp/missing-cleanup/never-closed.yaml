id: csharp-never-closed
language: csharp
defect: missing-cleanup
explanation: What the function opens is never closed, so each call leaks a handle.
narrow: true
quiet: true
shapes: [addition, commit]
mentions: ["using (", "File|Connection(|TcpClient("]
rule:
  kind: using_statement
  all:
    - has: {kind: variable_declaration, pattern: $OPENING}
    - has: {field: body, kind: block, pattern: $BODY}
  inside: {kind: block}
  # Its locals move to the block around it, where they must meet no others.
  not: {precedes: {regex: '^\w'}}
constraints:
  # Calls that every reader knows to need a close.
  OPENING: {regex: '^[\w.<> ]+ = (new (FileStream|Sql\w*Connection|TcpClient)|File\.(Open|Create)\w*)\(.*\)$'}
where:
  - function is not matching('(?i)clos(e|ing)|dispos') and above is not matching('\\b(var|using|for|foreach) ')
bug: |
  {{ OPENING | here }};
  {{ BODY | unwrap }}
examples:
  match:
    - |
      class Example {
          int First(string path) {
              using (var input = File.OpenRead(path)) {
                  return input.ReadByte();
              }
          }
      }
  skip:
    - |
      class Example {
          int First(byte[] data) {
              using (var input = new MemoryStream(data)) {
                  return input.ReadByte();
              }
          }
      }
