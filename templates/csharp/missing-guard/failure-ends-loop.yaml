id: csharp-failure-ends-loop
language: csharp
defect: missing-guard
explanation: One item that fails ends the loop, so the items after it are never dealt with.
narrow: true
omission: true
mentions: ["foreach (", "catch (", "ogger."]
rule:
  kind: try_statement
  inside: {kind: block, inside: {kind: foreach_statement, has: {field: left, pattern: $ITEM}, pattern: $LOOP}}
  not: {any: [{has: {nthChild: 3}}, {inside: {stopBy: end, kind: try_statement}}, {precedes: {regex: ' = ', stopBy: end}}]}
  all:
    - has: {field: body, pattern: $BODY, not: {has: {nthChild: 6}}}
    - has: {kind: catch_clause, regex: '^catch \(\w+ \w+\)\s*\{\s*_?[lL]ogger\.\w+\(.*\);\s*\}$'}
where:
  # The items are separate pieces of work with a file or a server, and not attempts at one.
  - BODY is naming(ITEM) and LOOP is not matching('\\b(break|return)\\b') and BODY is not leaving
  - BODY is matching('\\.(Delete(File|Folder|Directory)?|Move\\w*|Copy\\w*|Send\\w*|Download\\w*|Fetch\\w*|Post\\w*|Notify\\w*|On[A-Z]\\w+)\\(')
  # Its locals move to the block around it, where they must meet no others.
  - >-
    BODY | findall('\\b(?:var|out \\w+|[\\w<>?\\[\\]]+) (\\w+)(?: = | in )') | select('in', LOOP.replace(MATCH, '')) | list == []
bug: "{{ BODY | unwrap }}"
examples:
  match:
    - |
      class Example {
          void Clean(List<string> paths) {
              foreach (var path in paths) {
                  try {
                      File.Delete(path);
                  } catch (IOException e) {
                      logger.Warn(e, "Cannot delete {0}", path);
                  }
              }
          }
      }
  skip:
    - |
      class Example {
          void Sum(List<Row> rows) {
              foreach (var row in rows) {
                  try {
                      total += row.Size;
                  } catch (Exception e) {
                      logger.Warn(e, "Bad row");
                  }
              }
          }
      }
