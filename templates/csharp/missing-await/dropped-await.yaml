id: csharp-dropped-await
language: csharp
defect: missing-await
explanation: The task is not awaited, so the next statement runs before it is done and its exception is lost.
narrow: true
shapes: [addition, commit]
mentions: ["Async(|Task.Delay(", "await "]
rule:
  kind: await_expression
  regex: ^await (Task\.Delay|[\w.]+Async)\(.*$
  inside: {kind: expression_statement, precedes: {regex: '^\w'}}
where:
  # The function must still look asynchronous.
  - (above ~ below) is naming('await')
  # Entity Framework adds to its context at once.
  - MATCH is not matching('\\.Add(Range)?Async\\(')
bug: "{{ MATCH | unwrap }}"
examples:
  match:
    - |
      class Example {
          async Task Send(byte[] data) {
              await stream.WriteAsync(data);
              await stream.FlushAsync();
          }
      }
  skip:
    - |
      class Example {
          async Task Save(Note note) {
              await db.Notes.AddAsync(note);
              await db.SaveChangesAsync();
          }
      }
    - |
      class Example {
          async Task Send(byte[] data) {
              await stream.WriteAsync(data);
          }
      }
