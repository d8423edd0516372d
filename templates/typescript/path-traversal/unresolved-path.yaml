id: typescript-unresolved-path
language: [typescript, javascript]
defect: path-traversal
explanation: The path is checked with its `../` still in it, so it always starts with the folder and can lead anywhere.
narrow: true
min_severity: high
mentions: [.startsWith(, "resolve(|join(", req]
rule:
  all: [{pattern: $JOINED}, {pattern: "$JOIN($ROOT, $PART)"}]
  inside:
    kind: variable_declarator
    has: {field: name, pattern: $TARGET}
    inside:
      precedes:
        kind: if_statement
        has: {field: condition, has: {pattern: "!$TARGET.startsWith($ROOT + $SEPARATOR)"}}
constraints:
  JOIN: {regex: '^path\.(resolve|join)$'}
  PART: {regex: '^[\w.]+$'}
where:
  # The diff must show that the name comes from a request, and that the file is then used.
  - (above ~ MATCH) is matching('\\b(req|request)\\.(url|params|query|body|headers|json|formData)\\b')
  - below is matching('(?i)(file|stream|unlink|rm|readdir|rename|open)\\w*\\((\\w+, )?' ~ TARGET ~ '\\b')
  - above is not matching('basename|\\.test\\(|\\.\\.\\W')
before: "path.normalize([{{ ROOT }}, {{ PART }}].join({{ SEPARATOR }}))"
bug: "{{ ROOT }} + {{ SEPARATOR }} + {{ PART }}"
examples:
  match:
    - |
      async function download(root: string, request: Request) {
        const name = new URL(request.url).searchParams.get("name") ?? "";
        const target = path.join(root, name);
        if (!target.startsWith(root + path.sep)) {
          throw new Error("Forbidden");
        }
        return readFile(target);
      }
  skip:
    - |
      async function download(root: string, request: Request) {
        const name = path.basename(request.url);
        const target = path.join(root, name);
        if (!target.startsWith(root + path.sep)) {
          throw new Error("Forbidden");
        }
        return readFile(target);
      }
