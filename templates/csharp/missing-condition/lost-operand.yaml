id: csharp-lost-operand
language: csharp
defect: missing-condition
explanation: One part of the condition is missing, and the value that was meant for it goes unused.
# Not narrow: the operand is often redundant, so it takes a test to show a bug.
omission: true
mentions: [["&&", "||"]]
rule:
  not: {regex: '&&|\|\||\n|^/|\b(null|is|out)\b|[^=!<>]=[^=]'}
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
          bool IsShown(Post post, bool withDrafts) {
              return post.Published || withDrafts;
          }
      }
  skip:
    - |
      class Example {
          bool IsShown(Post post) {
              return post.Published || post.Pinned;
          }
      }
    - |
      class Example {
          void Seek(int offset) {
              if (offset > 0 && canSeek) {
                  Rewind();
              }
          }
      }
