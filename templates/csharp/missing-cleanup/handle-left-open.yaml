id: csharp-handle-left-open
language: csharp
defect: missing-cleanup
explanation: The file is never closed, so it stays locked, and what was last written may never reach it.
narrow: true
quiet: true
omission: true
mentions: ["using var |using FileStream |using Stream ", "File|OpenRead|OpenWrite"]
rule:
  kind: local_declaration_statement
  regex: '^(await )?using \w+ \w+ = (new FileStream|\w*File\.(Open|Create)\w*|[\w.]+\.Open(Read|Write)\w*)\('
  has: {has: {kind: variable_declarator, has: {field: name, pattern: $HANDLE}}}
where:
  # Nothing else closes it.
  - below is not matching('\\busing .*\\b' ~ HANDLE ~ '\\b|' ~ HANDLE ~ '\\.(Close|Dispose)')
bug: "{{ MATCH | sub('^(await )?using ', '') }}"
examples:
  match:
    - |
      class Example {
          Settings Load(string path) {
              using var stream = File.OpenRead(path);
              return JsonSerializer.Deserialize<Settings>(stream);
          }
      }
  skip:
    - |
      class Example {
          string Load(string path) {
              using var stream = File.OpenRead(path);
              using var reader = new StreamReader(stream);
              return reader.ReadToEnd();
          }
      }
