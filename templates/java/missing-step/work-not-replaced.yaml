id: java-work-not-replaced
language: java
defect: missing-step
explanation: The earlier task is not cancelled before a new one starts, so both run, and the older may finish last.
narrow: true
quiet: true
omission: true
mentions: [".dispose();|.cancel(|.unsubscribe();", "!= null"]
rule:
  kind: if_statement
  regex: '^if \(\w+ != null( && !\w+\.is\w+\(\))?\) \{?\s*\w+\.(dispose|unsubscribe|cancel)\(\w*\);\s*\}?$'
  inside: {kind: block, inside: {kind: method_declaration}}
needed_by: '\b{{ MATCH[4:].partition(" ")[0] }} =\s+(?!null)'
where:
  # The method runs again and again, and not always with the same result.
  - name is not matching('^(on(Create|ViewCreated|Start|Attach)|init|setup)')
  - name is matching('(?i)search|filter|update|refresh|reload') or function is not matching(name ~ '\\(\\)')
bug: ""
examples:
  match:
    - |
      class Example {
          void search(String query) {
              if (loader != null) {
                  loader.dispose();
              }
              loader = service.find(query).subscribe(this::show);
          }
      }
  skip:
    - |
      class Example {
          void stop() {
              if (loader != null) {
                  loader.dispose();
              }
              loader = null;
          }
      }
