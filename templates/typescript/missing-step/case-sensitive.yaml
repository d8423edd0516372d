id: typescript-case-sensitive
language: [typescript, javascript]
defect: missing-step
explanation: The name of an uploaded file, a header or an address is recognised only in lower case.
narrow: true
quiet: true
omission: true
mentions: ["LowerCase()", "file.name|originalname|content-|ookie|user-agent|authorization|mail.t"]
rule:
  any:
    - pattern: $TEXT.toLowerCase()
    - pattern: $TEXT?.toLowerCase()
where:
  - >-
    TEXT is matching('(?i)file\\.(original)?name') and (TEXT is matching('split\\(.\\..\\)|extname\\(') and below is matching(' [=!]== |\\.(includes|has)\\(') or below is matching('^\\.endsWith\\('))
    or TEXT is matching('(?i)header|^(key|name|\\w+\\.key)$')
    and below is matching('^ [=!]== ["\'](content-|set-cookie|cookie|authorization|user-agent)')
    or TEXT is matching('(?i)email(\\.trim\\(\\))?$') and above is matching('(where: \\{[^}]*|\\.(includes|has|get)\\()$')
  - function is not matching('(?i)//.*(case|lower)') and above is not matching('(?i)lower\\w* = $')
bug: "{{ TEXT ~ '?' if '?.toLower' in MATCH and below.startswith('.') else TEXT }}"
examples:
  match:
    - |
      function isImage(file: File) {
        const extension = file.name.split(".").pop()?.toLowerCase();
        return extension === "png" || extension === "jpg";
      }
  skip:
    - |
      function icon(kind: string) {
        return `${kind.toLowerCase()}.svg`;
      }
