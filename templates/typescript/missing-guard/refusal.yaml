id: typescript-refusal
language: [typescript, javascript]
defect: missing-guard
explanation: A case that must be refused is let through, although the change's other code or its tests expect the refusal.
narrow: true
omission: true
mentions: ["if (", "throw |return|continue"]
rule:
  kind: if_statement
  all:
    - has: {field: condition, has: {pattern: $TEST, not: {regex: '^[()]$'}}}
    - has: {field: consequence, pattern: $BODY}
    - not: {has: {kind: else_clause}}
where:
  - rest.strip() and MATCH.count('\n') < 8 and TEST is not matching('typeof|instanceof')
  - >-
    (unused and TEST is naming(unused[0]) and BODY is not matching('<\\w|return null'))
    or (BODY is matching('(?i)\\bthrow |forbidden|unauthorized|badRequest|notFound|error\\w*\\(|\\b4\\d\\d\\b') and (
    (TEST | length > 14 and elsewhere is matching('if \\(' ~ TEST | literally ~ '\\)'))
    or TEST is matching('^!\\w+\\.ok$') and rest is matching('\\.(json|text|blob)\\(')
    or BODY | findall('["\'`]([A-Za-z][\\w ]{14,})') | select('in', tests) | list))
  - BODY is leaving
  # In a short function the gap would be glaring.
  - function.count('\n') - MATCH.count('\n') > 6 or not unused
bug: ""
examples:
  match:
    - |
      async function remove(project: Project, force: boolean) {
        if (project.checks.length > 0 && !force) {
          throw new Conflict("the project still has checks");
        }
        for (const member of project.members) {
          member.notify("deleted");
        }
        await project.delete();
      }
  skip:
    - |
      async function remove(project: Project) {
        if (project.checks.length > 0) {
          throw new Conflict("the project still has checks");
        }
        await project.delete();
      }
