id: java-malformed-text
language: java
defect: missing-guard
explanation: Text from outside is parsed with nothing to handle a malformed one, so that throws.
narrow: true
quiet: true
omission: true
mentions: ["NumberFormatException|DateTimeParseException", "catch ("]
rule:
  kind: try_statement
  inside: {kind: block}
  not: {any: [{has: {nthChild: 3}}, {inside: {stopBy: end, any: [{kind: try_statement}, {kind: try_with_resources_statement}]}}]}
  all:
    # One statement that declares nothing, so that no name can clash.
    - has: {field: body, pattern: $BODY, not: {has: {any: [{nthChild: 2}, {kind: local_variable_declaration}]}}}
    - has: {kind: catch_clause, pattern: $HANDLER, regex: '^catch \((final )?(NumberFormat|DateTimeParse)Exception \w+\)'}
where:
  - BODY is matching('\\.(parse\\w*|valueOf)\\(')
  # One error in place of another changes little.
  - HANDLER is not naming('throw')
  # The text's source is in view, and no pattern has vouched for it.
  - (above ~ BODY) is matching('(?i)request|header|@ModelAttribute|@(Query|Form|Path)Param|getParameter|getProperty|getenv|cookie|\\bargs\\[|readLine|getText\\(|\\.split\\(')
  - (above ~ BODY) is not matching('\\.(group|matches)\\(')
  # Java refuses code that cannot be reached.
  - BODY is not leaving or not rest.strip()
  - "'DateTime' not in HANDLER or file.count('DateTimeParseException') > 2"
bug: "{{ BODY | unwrap }}"
examples:
  match:
    - |
      class Example {
          int page(HttpServletRequest request) {
              try {
                  return Integer.parseInt(request.getParameter("page"));
              } catch (NumberFormatException e) {
                  return 1;
              }
          }
      }
  skip:
    - |
      class Example {
          int page(HttpServletRequest request) {
              try {
                  return Integer.parseInt(request.getParameter("page"));
              } catch (NumberFormatException e) {
                  log.warn("bad page");
              }
              return 1;
          }
      }
    - |
      class Example {
          int version(Row row) {
              try {
                  return Integer.parseInt(row.version);
              } catch (NumberFormatException e) {
                  return 0;
              }
          }
      }
