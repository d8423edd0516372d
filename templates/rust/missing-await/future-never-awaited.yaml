id: rust-future-never-awaited
language: rust
defect: missing-await
explanation: A future does nothing until it is awaited, so this step never happens.
narrow: true
shapes: [addition, commit]
mentions: [").await;"]
rule:
  kind: await_expression
  # Only calls that any reader knows to give a future.
  regex: '^([\w:.]+[:.])?(sleep|sleep_until|notified|tick)\(.*$'
  inside: {kind: expression_statement}
bug: "{{ MATCH | unwrap }}"
examples:
  match:
    - |
      async fn retry(&self) {
          while !self.ping().await {
              sleep(self.pause).await;
          }
      }
  skip:
    - |
      async fn retry(&self) {
          self.step().await;
      }
