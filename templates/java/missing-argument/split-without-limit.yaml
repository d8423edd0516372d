id: java-split-without-limit
language: java
defect: missing-argument
explanation: The text is split at every separator, so a value that holds one is cut short or refused.
narrow: true
quiet: true
omission: true
mentions: [".split(", '", 2)']
rule:
  pattern: $TEXT.split($SEPARATOR, 2)
  inside: {kind: variable_declarator, has: {field: name, pattern: $PARTS}}
constraints:
  # Values hold these: a padded token, a URL, a time, a password.
  SEPARATOR: {regex: '^"[=:] ?"$'}
where:
  - below is matching('\\b' ~ PARTS ~ '\\[1\\]')
  # A number holds no separator.
  - below is not matching('(parse\\w+|valueOf)\\(' ~ PARTS ~ '\\[1\\]')
  - function is matching('(?i)header|cookie|passw|auth|query|param|propert|\\benv|option|\\bargs?\\b')
bug: "{{ TEXT }}.split({{ SEPARATOR }})"
examples:
  match:
    - |
      class Example {
          void addHeader(String line) {
              String[] parts = line.split(":", 2);
              headers.put(parts[0], parts[1].trim());
          }
      }
  skip:
    - |
      class Example {
          String headerName(String line) {
              String[] parts = line.split(":", 2);
              return parts[0];
          }
      }
    - |
      class Example {
          void addOption(String line) {
              String[] parts = line.split("=", 2);
              limits.put(parts[0], Integer.parseInt(parts[1]));
          }
      }
