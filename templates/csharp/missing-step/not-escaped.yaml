id: csharp-not-escaped
language: csharp
defect: missing-step
explanation: Free text goes into a URL or a pattern as it is, so an `&`, `#` or `(` in it is read as syntax.
narrow: true
quiet: true
omission: true
mentions: ["EscapeDataString(|UrlEncode(|Regex.Escape("]
rule:
  kind: invocation_expression
  regex: '^(Uri\.EscapeDataString|(Web|Http)Utility\.UrlEncode|Regex\.Escape)\('
  has: {field: arguments, has: {pattern: $TEXT}, not: {has: {nthChild: 2}}}
where:
  - TEXT is matching('(?i)query|search|name|title|text|message|term|keyword|email|password')
  - TEXT is not matching('"|(?i:host|clean|(old|new|table|type)name)| [-+?]')
  # It is put into a longer text here.
  - above is matching('([=/]\\{|" \\+ |Format\\(.*=\\{\\d\\}.*, |new Regex\\(.*)$')
  - above is not matching('(?i)' ~ TEXT | literally ~ ' = .*(clean|normali|slug)')
  # Its `using` stays in use.
  - >-
    file | findall('\\b' ~ MATCH.partition('.')[0] ~ '\\b') | length > 1
    or MATCH.startswith('Uri.') and ('using System;' not in file or file is matching('StringComparison|DateTime|TimeSpan|Guid|Math\\.'))
bug: "{{ TEXT }}"
examples:
  match:
    - |
      class Example {
          string SearchPath(string query) {
              return $"/search?q={Uri.EscapeDataString(query)}";
          }
      }
  skip:
    - |
      class Example {
          string ItemPath(string id) {
              return $"/items/{Uri.EscapeDataString(id)}";
          }
      }
