id: typescript-matched-anywhere
language: [typescript, javascript]
defect: missing-condition
explanation: A scheme, `#` or extension is looked for anywhere in the text, so one that only contains it passes too.
narrow: true
quiet: true
omission: true
mentions: ["startsWith(\"http|startsWith('http|startsWith(\"#|startsWith('#|endsWith(\".|endsWith('."]
rule:
  kind: call_expression
  all:
    - has: {field: function, all: [{has: {field: object, pattern: $TEXT}}, {has: {field: property, pattern: $METHOD}}]}
    - has: {field: arguments, has: {kind: string, pattern: $PART}}
where:
  - >-
    METHOD == 'startsWith' and PART is matching('^.http(s?:|.$)') and TEXT is matching('(?i)(url|href|link|text|input|value|referr?er)$')
    or METHOD == 'startsWith' and PART is matching('^.#.$') and TEXT is matching('(?i)(url|href|link)$')
    or METHOD == 'endsWith' and PART is matching('^.\\.\\w{2,4}.$') and TEXT is matching('(?i)(\\.name|filename|pathname)$')
  # The program's own address is what it seems.
  - TEXT is not matching('env\\.|location\\.')
bug: "{{ MATCH | put(METHOD, 'includes') }}"
examples:
  match:
    - |
      function absolute(link: string) {
        return link.startsWith("http") ? link : `https://${link}`;
      }
    - |
      function isTable(file: File) {
        return file.name.endsWith(".csv");
      }
  skip:
    - |
      function hex(color: string) {
        return color.startsWith("#") ? color : `#${color}`;
      }
