id: typescript-case-sensitive
language: [typescript, javascript]
defect: missing-step
explanation: A file extension, header name, address or hex number from outside is recognised only in lower case.
narrow: true
quiet: true
omission: true
mentions: ["LowerCase()|$/i", "pop()|extname|xtension|endsWith|content-|ookie|user-agent|authorization|mail.t|$/i"]
rule:
  any:
    - pattern: $TEXT.toLowerCase()
    - pattern: $TEXT?.toLowerCase()
    - {kind: regex, regex: '^/(\\\.[(a-z].*\$|.*\[(0-9a-f|a-f0-9|\\da-f)\].*)/i$'}
where:
  - >-
    not TEXT or TEXT is matching('(?i)split\\(.\\..\\)|extname\\(|\\bext$|extension$')
    or TEXT is matching('(?i)(file_?name|file\\.name)$') and below is matching('^\\.endsWith\\(')
    or TEXT is matching('(?i)header|^(key|name|\\w+\\.key)$')
    and below is matching('^ [=!]== ["\'](content-|set-cookie|cookie|authorization|user-agent)')
    or TEXT is matching('(?i)email(\\.trim\\(\\))?$') and above is matching('(where: \\{[^}]*|\\.(includes|has|get)\\()$')
  - function is not matching('(?i)//.*(case|lower)') and above is not matching('(?i)lower\\w* = $')
bug: "{{ (TEXT ~ '?' if '?.toLower' in MATCH and below.startswith('.') else TEXT) if TEXT else MATCH[:-1] }}"
examples:
  match:
    - |
      function isImage(file: File) {
        const extension = file.name.split(".").pop()?.toLowerCase();
        return extension === "png" || extension === "jpg";
      }
    - |
      function isText(file: File) {
        return /\.pdf$/i.test(file.name);
      }
  skip:
    - |
      function icon(kind: string) {
        return `${kind.toLowerCase()}.svg`;
      }
