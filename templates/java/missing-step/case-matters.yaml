id: java-case-matters
language: java
defect: missing-step
explanation: A file extension, header or address from outside is compared as it is, so another spelling of it does not match.
narrow: true
quiet: true
omission: true
mentions: ["equalsIgnoreCase(|toLowerCase(", "xtension|uffix|endsWith(\".|ext.|mail|eader|ontentType"]
rule:
  kind: method_invocation
  all:
    - has: {field: object, pattern: $TEXT}
    - has: {field: name, pattern: $METHOD, regex: '^(equalsIgnoreCase|toLowerCase)$'}
    - has: {field: arguments, pattern: $LIST}
let:
  outside: '(?i)(extension|suffix|\bext|email|contentType)(\(\))?([,)]|$)|get(Extension|Header)\('
where:
  - >-
    (TEXT is matching(outside) or LIST is matching(outside)) if METHOD == 'equalsIgnoreCase'
    else below is matching('^\\.endsWith\\("\\.[a-z]')
    or TEXT is matching(outside) and below is matching('^\\.(equals|startsWith|contains)\\(')
    or TEXT is matching('getExtension\\(') and below is matching('^;(?s:.*)(\\.(equals|contains)\\(|switch )')
  - below is not matching('^.*equalsIgnoreCase') and above is not matching('equalsIgnoreCase.*$')
  # Nothing else has settled the case, and the import stays in use.
  - above is not matching('to(Low|Upp)erCase\\(.*;|(?i:lower)\\w* = $')
  - "'Locale' not in LIST or file.count('Locale') > 2"
bug: "{{ MATCH | put(METHOD, 'equals') if METHOD == 'equalsIgnoreCase' else TEXT }}"
examples:
  match:
    - |
      class Example {
          boolean isImage(Upload upload) {
              return upload.getName().toLowerCase().endsWith(".png");
          }
      }
    - |
      class Example {
          boolean isOwner(User user, String email) {
              return user.getEmail().equalsIgnoreCase(email);
          }
      }
  skip:
    - |
      class Example {
          boolean isDone(Job job) {
              return job.getState().equalsIgnoreCase("done");
          }
      }
    - |
      class Example {
          boolean isImage(String name) {
              String extension = extensionOf(name).toLowerCase();
              return extension.equalsIgnoreCase("png");
          }
      }
