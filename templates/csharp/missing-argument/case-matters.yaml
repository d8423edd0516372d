id: csharp-case-matters
language: csharp
defect: missing-argument
explanation: A file extension, header or address from outside is compared as it is, so another spelling of it does not match.
narrow: true
quiet: true
omission: true
mentions: ["IgnoreCase)", 'xtension|ext.|(ext,|".|mail|Host|Headers|ContentType']
rule:
  kind: argument
  regex: '^StringCompar(ison|er)\.\w+IgnoreCase$'
  inside: {inside: {kind: invocation_expression, pattern: $CALL, regex: '^.*\.(Equals|EndsWith|StartsWith|Contains)\(.*$'}}
where:
  - >-
    CALL is matching('(?i)(\\b(file)?ext(ension)?|\\.Extension|email|\\.Host)(\\.Equals\\(|, )|GetExtension\\(|Headers\\[')
    or CALL is matching('(?i)(path|name|file)\\.EndsWith\\("\\.[a-z]')
  # Nothing else has settled the case, and the program has not named the file itself.
  - function is not matching('To(Low|Upp)er|(?i:output|cache|temp)(Path|File)')
bug: "{{ MATCH.removesuffix('IgnoreCase') }}"
examples:
  match:
    - |
      class Example {
          bool IsImage(string path) {
              return Path.GetExtension(path).Equals(".png", StringComparison.OrdinalIgnoreCase);
          }
      }
  skip:
    - |
      class Example {
          bool IsDone(Job job) {
              return job.State.Equals("done", StringComparison.OrdinalIgnoreCase);
          }
      }
    - |
      class Example {
          bool IsImage(string path) {
              var extension = Path.GetExtension(path).ToLowerInvariant();
              return extension.Equals(".png", StringComparison.OrdinalIgnoreCase);
          }
      }
