id: javascript-callback-drops-error
language: javascript
defect: swallowed-error
explanation: The callback is called without the error, so its caller takes a failure for a success.
narrow: true
shapes: [addition, commit]
mentions: [callback(e|cb(e|done(e, if (e]
rule:
  pattern: $CALLBACK($ERROR)
  inside:
    any: [{kind: return_statement}, {kind: expression_statement}]
    inside:
      stopBy: {kind: if_statement}
      kind: if_statement
      all:
        - has: {field: condition, has: {pattern: $ERROR}}
        - has: {field: consequence, pattern: $BRANCH}
constraints:
  CALLBACK: {regex: '^(callback|cb|done)$'}
  ERROR: {regex: '^(er|err|error)$'}
where:
  # The branch does nothing else about the error.
  - BRANCH is matching('^\\{?\\s*(return )?' ~ (MATCH | literally) ~ ';?\\s*(return;?\\s*)?\\}?$')
bug: "{{ CALLBACK }}()"
examples:
  match:
    - |
      function touch(path, callback) {
        fs.open(path, "a", (err, fd) => {
          if (err) return callback(err);
          fs.close(fd, callback);
        });
      }
  skip:
    - |
      function touch(path, callback) {
        fs.open(path, "a", (err, fd) => {
          if (err) {
            events.emit("error", err);
            return callback(err);
          }
          fs.close(fd, callback);
        });
      }
