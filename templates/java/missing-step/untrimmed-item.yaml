id: java-untrimmed-item
language: java
defect: missing-step
explanation: The items of a list keep the spaces around them, so `a, b` gives an item that starts with a space.
narrow: true
quiet: true
omission: true
mentions: ['split(",|split(";|split("[,', ".trim()|::trim|.strip()|::strip"]
rule:
  any:
    - {pattern: $KEPT.map($TRIM), regex: '\(String::(trim|strip)\)$'}
    - pattern: $KEPT.trim()
    - pattern: $KEPT.strip()
let:
  split: '\.split\("([,;]|\[[,;]+\])"\)'
where:
  - >-
    KEPT is matching(split ~ '\\)$') if TRIM
    else above is matching('for \\((final )?(String|var) ' ~ KEPT | literally ~ ' : .*' ~ split ~ '\\)')
    or above is matching('(?s)\\b(\\w+) = [^;]*' ~ split ~ ';.*for \\((final )?(String|var) ' ~ KEPT | literally ~ ' : \\1\\)')
  # It is trimmed again, only tested for a blank, or read by something that allows spaces.
  - function | findall('(\\.|::)(trim|strip)\\b') | length == 1
  - below is not matching('^\\.(isEmpty|length)\\(') and function is not matching('Double|Float')
  - above is not matching('\\b' ~ KEPT | literally ~ ' = $')
bug: "{{ KEPT }}"
examples:
  match:
    - |
      class Example {
          void invite(String typed) {
              for (String address : typed.split(",")) {
                  mailer.send(address.trim());
              }
          }
      }
    - |
      class Example {
          List<String> hosts(String typed) {
              return Arrays.stream(typed.split(",")).map(String::trim).toList();
          }
      }
  skip:
    - |
      class Example {
          void plot(String typed) {
              for (String point : typed.split(",")) {
                  chart.add(Double.parseDouble(point.trim()));
              }
          }
      }
