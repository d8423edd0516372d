id: java-failure-not-shown
language: java
defect: swallowed-error
explanation: The failure of what the user asked for is only logged, so the user is never told of it.
narrow: true
quiet: true
omission: true
mentions: ["Toast|Snackbar|showError|MessageEvent(", "catch (|rror ->|e ->"]
rule:
  kind: expression_statement
  regex: '^(Toast\.makeText|Snackbar\.make|[\w.()]*show(Error(Dialog)?|\w*Snackbar\w*|Toast)\(|.*new MessageEvent\()'
  inside:
    kind: block
    pattern: $HANDLER
    has: {regex: '^((?i:log)\w*\.\w+|\w+\.printStackTrace)\('}
    inside: {any: [{kind: catch_clause}, {kind: lambda_expression, regex: '^\(?(e|error|throwable)\b'}]}
where:
  - HANDLER | findall('(?i)toast|snackbar|show|dialog|setText|throw ') | length == MATCH | findall('(?i)toast|snackbar|show|dialog|setText|throw ') | length
bug: ""
examples:
  match:
    - |
      class Example {
          void export() {
              try {
                  writer.write(notes);
              } catch (IOException e) {
                  Log.e(TAG, "export", e);
                  Toast.makeText(this, R.string.failed, Toast.LENGTH_LONG).show();
              }
          }
      }
  skip:
    - |
      class Example {
          void export() {
              try {
                  writer.write(notes);
              } catch (IOException e) {
                  Log.e(TAG, "export", e);
                  status.setText(R.string.failed);
                  Toast.makeText(this, R.string.failed, Toast.LENGTH_LONG).show();
              }
          }
      }
