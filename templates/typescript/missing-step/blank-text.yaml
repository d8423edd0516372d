id: typescript-blank-text
language: [typescript, javascript]
defect: missing-step
explanation: The check for an empty name or message lets through one that is only spaces.
narrow: true
quiet: true
omission: true
mentions: [".trim()", "ame.trim|itle.trim|rompt.trim|omment.trim|abel.trim|nput.trim|ag.trim|rl.trim|mail.trim"]
rule:
  pattern: $TEXT.trim()
let:
  held: "{{ above | findall('const (\\\\w+) = $') | join }}"
where:
  - TEXT is matching('(?i)^(?!current)[\\w.]*(name|title|prompt|comment|label|input|tag|url|email)$')
  - >-
    above.endswith('!') and below is matching('^(\\)|\\}| \\|\\|)') or below is matching('^( [=!]== (""|\'\')|\\.length (=== 0|> 0))')
    or held and held is not matching('(?i)trim|normal|clean') and below is matching('^;?\\s*if \\(!' ~ held ~ '\\b')
  # `name && name.trim()` would leave the same test twice.
  - above is not matching(TEXT | literally ~ ' (&&|\\|\\|)\\s*!?$')
  # The check stands before saving or sending.
  - function is matching('(?i)submit|save|create|rename|send|confirm') and name is not matching('^(should|is|has)')
  - function is not matching('(?i)//.*(whitespace|blank|trim)')
bug: "{{ TEXT }}"
examples:
  match:
    - |
      function rename(folder: Folder, name: string) {
        if (!name.trim()) {
          return;
        }
        folder.save({ name });
      }
  skip:
    - |
      function save(name?: string) {
        if (!name || !name.trim()) {
          return;
        }
        store.save(name);
      }
