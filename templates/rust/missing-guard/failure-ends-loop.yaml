id: rust-failure-ends-loop
language: rust
defect: missing-guard
explanation: One item that fails ends the loop, so the items after it are silently left out.
narrow: true
quiet: true
shapes: [commit]
mentions: ["continue", "Err(", "for "]
rule:
  kind: continue_expression
  regex: ^continue$
  inside:
    stopBy: {any: [{kind: for_expression}, {kind: if_expression}]}
    kind: match_arm
    regex: ^Err\(\w+\) =>
    inside: {stopBy: {any: [{kind: while_expression}, {kind: loop_expression}]}, kind: for_expression, pattern: $LOOP}
where:
  # The items are separate pieces of work, and not attempts at one.
  - LOOP is not matching('^for .* in \\d|\\b(break|return)\\b')
bug: break
examples:
  match:
    - |
      fn load(paths: &[PathBuf], texts: &mut Vec<String>) {
          for path in paths {
              let text = match fs::read_to_string(path) {
                  Ok(text) => text,
                  Err(error) => {
                      warn!("{error}");
                      continue;
                  }
              };
              texts.push(text);
          }
      }
  skip:
    - |
      fn connect(host: &str) -> Option<Stream> {
          for _ in 0..3 {
              match open(host) {
                  Ok(stream) => return Some(stream),
                  Err(_) => continue,
              }
          }
          None
      }
