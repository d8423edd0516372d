id: java-lost-operand
language: java
defect: missing-condition
explanation: One part of the condition is missing, and the value that was meant for it goes unused.
# Not narrow: the operand is often redundant, so it takes a test to show a bug.
omission: true
mentions: [["&&", "||"]]
rule:
  not: {regex: '&&|\|\||\n|^/|\b(null|instanceof)\b|[^=!<>]=[^=]'}
  inside: {kind: binary_expression, pattern: $BOTH, has: {field: operator, regex: '^(&&|\|\|)$'}}
where:
  # Nothing shows that the code below minds a zero.
  - unused and MATCH is not matching(' > 0$')
bug:
  BOTH: "{{ BOTH | remove(MATCH) }}"
examples:
  match:
    - |
      class Example {
          boolean isShown(Post post, boolean withDrafts) {
              return post.published || withDrafts;
          }
      }
  skip:
    - |
      class Example {
          boolean isShown(Post post) {
              return post.published || post.pinned;
          }
      }
    - |
      class Example {
          void seek(int offset) {
              if (offset > 0 && canSeek) {
                  rewind();
              }
          }
      }
