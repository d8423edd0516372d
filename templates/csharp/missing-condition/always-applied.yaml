id: csharp-always-applied
language: csharp
defect: missing-condition
explanation: An optional value is read even when it is missing, so the code throws.
narrow: true
omission: true
mentions: [".HasValue)", ".Value"]
rule:
  kind: if_statement
  inside: {kind: block}
  not: {has: {field: alternative, regex: .}}
  all:
    - has: {field: condition, kind: member_access_expression, regex: '^[\w.]+\.HasValue$', has: {field: expression, pattern: $VALUE}}
    - has: {field: consequence, kind: block, pattern: $BODY, has: {kind: expression_statement}, not: {has: {nthChild: 2}}}
where:
  # It is read at once: not in a branch, and not in a query that may run elsewhere.
  - VALUE ~ '.Value' in BODY and BODY is not matching('=>|\\?|&&|\\|\\||\\bout ')
  - above.partition('{')[2] is not matching('\\b' ~ VALUE | literally ~ '\\b')
  # The reader must be able to see that callers may leave it out.
  - >-
    above is matching('\\? ' ~ VALUE | literally ~ ' = null[,)]|\\[From\\w+\\] \\w+\\? ' ~ VALUE | literally ~ '\\b')
    or VALUE is matching('(?i)^\\w*(request|query|filter|options)\\.\\w+$')
bug: "{{ MATCH | unwrap }}"
examples:
  match:
    - |
      class Example {
          void Search(Query query, int? limit = null) {
              if (limit.HasValue) {
                  query.Take(limit.Value);
              }
              query.Run();
          }
      }
  skip:
    - |
      class Example {
          void Search(Query query, int? limit = null) {
              if (limit.HasValue) {
                  query.Limit = limit;
              }
          }
      }
    - |
      class Example {
          void Show(Track track) {
              if (track.Year.HasValue) {
                  label.Add(track.Year.Value);
              }
          }
      }
