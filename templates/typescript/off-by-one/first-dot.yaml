id: typescript-first-dot
language: [typescript, javascript]
defect: off-by-one
explanation: The extension is taken from the first dot, which is wrong for a name that has several.
narrow: true
quiet: true
shapes: [commit]
mentions: ["(\".\")|('.')", ".pop()|lastIndexOf("]
rule:
  any:
    - pattern: $NAME.split($DOT).pop()
    - pattern: $NAME?.split($DOT).pop()
    - pattern: $NAME.lastIndexOf($DOT)
constraints:
  DOT: {regex: '^.\..$'}
  NAME: {regex: '(?i)name|file|path|url'}
bug: "{{ MATCH | sub('\\\\s*\\\\.pop\\\\(\\\\)$', '[1]') | replace('lastIndexOf', 'indexOf') }}"
examples:
  match:
    - |
      function extension(file: File) {
        return file.name.split(".").pop();
      }
  skip:
    - |
      function last(path: string) {
        return path.split("/").pop();
      }
