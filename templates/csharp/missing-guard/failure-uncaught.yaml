id: csharp-failure-uncaught
language: csharp
defect: missing-guard
explanation: Nothing handles a malformed text or a file that cannot be used, so the exception ends work that should go on.
narrow: true
quiet: true
omission: true
mentions: ["catch (Json|catch (FormatE|catch (UriFormatE|catch (XmlE|catch (IOE|catch (FileNotFoundE|catch (UnauthorizedAccessE"]
rule:
  kind: try_statement
  inside: {kind: block}
  not: {any: [{has: {nthChild: 3}}, {inside: {stopBy: end, kind: try_statement}}]}
  all:
    - has: {field: body, pattern: $BODY, not: {has: {nthChild: 4}}}
    - has: {kind: catch_clause, pattern: $HANDLER, has: {kind: catch_declaration, has: {field: type, pattern: $ERROR}}}
let:
  parsed: >-
    {{ 'yes' if ERROR is matching('^(Json\\w*|(Uri)?Format|Xml)Exception$') and BODY is matching('Deserialize|\\.(Parse|Load\\w*|FromBase64String)\\(|new Uri\\(') }}
where:
  # The text's source is in view.
  - >-
    parsed and (above ~ BODY) is matching('(?i)request|response|header|File\\.|ReadLine|ReadToEnd')
    or ERROR is matching('^(IO|FileNotFound|UnauthorizedAccess)Exception$') and BODY is matching('\\b(File|Directory)\\.(Read|Open|Delete|Move|Copy)|\\.DeleteFile\\(')
  # One error in place of another changes little.
  - HANDLER is not naming('throw') and HANDLER is not matching('^.* when ')
  # What only the handler fills would give the gap away.
  - HANDLER is not matching('= |\\.Add\\(|\\+\\+')
  # Its locals move to the block around it, where they must meet no others.
  - BODY is not matching('\\busing |\\bout \\w+ \\w') and (BODY is not leaving or not rest.strip())
  - BODY | findall('(?m)^\\s*[\\w<>?\\[\\]]+ (\\w+) = ') | select('in', above ~ below) | list == []
bug: "{{ BODY | unwrap }}"
examples:
  match:
    - |
      class Example {
          Settings Load(string path) {
              var text = File.ReadAllText(path);
              try {
                  return JsonSerializer.Deserialize<Settings>(text);
              } catch (JsonException) {
                  return new Settings();
              }
          }
      }
  skip:
    - |
      class Example {
          Settings Load(string path) {
              var text = File.ReadAllText(path);
              try {
                  return JsonSerializer.Deserialize<Settings>(text);
              } catch (JsonException e) {
                  throw new SettingsException(path, e);
              }
          }
      }
