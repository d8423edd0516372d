id: csharp-local-time
language: csharp
defect: missing-step
explanation: The local time is set against one in UTC, so the result is hours out wherever the two differ.
narrow: true
quiet: true
shapes: [commit]
mentions: [DateTime.UtcNow]
rule:
  kind: member_access_expression
  regex: ^DateTime\.UtcNow$
  inside: {stopBy: {kind: block}, kind: binary_expression, regex: 'Utc\b|ToUniversalTime'}
bug: DateTime.Now
examples:
  match:
    - |
      class Example {
          bool IsFresh(FileInfo file) {
              return DateTime.UtcNow - file.LastWriteTimeUtc < MaxAge;
          }
      }
  skip:
    - |
      class Example {
          string Stamp() {
              return "backup-" + DateTime.UtcNow.Ticks;
          }
      }
