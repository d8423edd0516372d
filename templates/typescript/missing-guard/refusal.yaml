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
    - not: {any: [{has: {kind: else_clause}}, {inside: {kind: else_clause}}]}
where:
  - rest.strip() and MATCH.count('\n') < 8 and TEST is not matching('typeof|instanceof|(?i:cache|abort)')
  - >-
    (unused and TEST is naming(unused[0]) and BODY is not matching('<\\w|return null'))
    or (BODY is matching('(?i)\\bthrow |forbidden|unauthorized|badRequest|notFound|error\\w*\\(|\\b4\\d\\d\\b') and (
    (TEST | length > 14 and BODY is not matching('throw (new )?Error\\(') and elsewhere is matching('if \\(' ~ TEST | literally ~ '\\)'))
    or TEST is matching('^!\\w+\\.ok$') and rest is matching('\\.(json|text|blob)\\(')
    or BODY | findall('["\'`]([A-Za-z][\\w ]{14,})') | select('in', tests) | list))
  - BODY is leaving
  # In a short function the gap would be glaring.
  - function.count('\n') - MATCH.count('\n') > 6 or not unused
  # Such a test only narrows a type, or saves work when there is none to do.
  - not unused or TEST is not matching('^!\\w+( \\|\\| !\\w+)+$|\\.some\\(|^![\\w.]+\\.length$|length === 0$|Changed')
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
    - |
      function hours(parts: string[]) {
        if (parts.length < 2) {
          throw new Error("not a time");
        }
        return Number(parts[0]);
      }
      function day(parts: string[]) {
        if (parts.length < 2) {
          throw new Error("not a date");
        }
        return Number(parts[0]);
      }
    - |
      function leave(teamId: string, userId: string) {
        if (!teamId || !userId) {
          return;
        }
        const team = teams.load(teamId);
        team.leave();
        team.save();
        teams.forget(team);
        announce(team);
      }
