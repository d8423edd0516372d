id: typescript-unchecked-path
language: [typescript, javascript]
defect: path-traversal
explanation: Nothing checks that the path stays inside its folder, so `../` in the request reaches any file.
narrow: true
min_severity: high
shapes: [addition, commit]
mentions: [.startsWith(, "resolve(|join(", req]
rule:
  kind: if_statement
  all:
    - has: {field: condition, has: {pattern: "!$TARGET.startsWith($_)"}}
    - not: {has: {field: alternative, regex: .}}
    - has: {field: consequence, regex: '\b(throw|return|continue)\b'}
    - follows:
        has: {all: [{has: {field: name, pattern: $TARGET}}, {has: {field: value, pattern: $JOIN($$$)}}]}
constraints:
  JOIN: {regex: '^(path\.)?(resolve|join)$'}
where:
  # The diff must show that the name comes from a request, and that the file is then used.
  - above is matching('\\b(req|request)\\.(url|params|query|body|headers|json|formData)\\b')
  - below is matching('(?i)(file|stream|unlink|rm|readdir|rename|open)\\w*\\((\\w+, )?' ~ TARGET ~ '\\b')
  - above is not matching('basename|\\.test\\(|\\.\\.\\W')
bug: ""
examples:
  match:
    - |
      async function download(root: string, request: Request) {
        const name = new URL(request.url).searchParams.get("name") ?? "";
        const target = path.resolve(root, name);
        if (!target.startsWith(root + path.sep)) {
          throw new Error("Forbidden");
        }
        return readFile(target);
      }
  skip:
    - |
      async function include(root: string, name: string) {
        const target = path.resolve(root, name);
        if (!target.startsWith(root + path.sep)) {
          throw new Error("Outside the project");
        }
        return readFile(target);
      }
