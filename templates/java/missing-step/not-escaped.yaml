id: java-not-escaped
language: java
defect: missing-step
explanation: Free text goes into a URL or a pattern as it is, so an `&`, `#` or `(` in it is read as syntax.
narrow: true
omission: true
mentions: ["URLEncoder.encode(|Uri.encode(|Pattern.quote("]
rule:
  kind: method_invocation
  regex: '^(URLEncoder\.encode|Uri\.encode|Pattern\.quote)\('
  has: {field: arguments, has: {nthChild: 1, pattern: $TEXT, any: [{kind: identifier}, {kind: method_invocation}]}}
  inside: {any: [{kind: binary_expression}, {kind: argument_list}]}
where:
  - TEXT is matching('(?i)query|search|name|title|text|message|term|keyword|email|password|content|url')
  # A `catch` of a checked exception needs something that throws it.
  - "'URLEncoder' not in MATCH or 'catch' not in function or 'UTF_8)' in MATCH"
bug: "{{ TEXT }}"
examples:
  match:
    - |
      class Example {
          String address(String query) {
              return BASE + "?q=" + URLEncoder.encode(query, UTF_8);
          }
      }
  skip:
    - |
      class Example {
          String address(String query) {
              try {
                  return BASE + "?q=" + URLEncoder.encode(query, "UTF-8");
              } catch (UnsupportedEncodingException e) {
                  return BASE;
              }
          }
      }
