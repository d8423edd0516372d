id: typescript-carries-on
language: [typescript, javascript]
defect: missing-step
explanation: The failure is reported, and the code then carries on as if nothing had failed.
omission: true
mentions: ["return;|continue;"]
rule:
  any: [{kind: continue_statement}, {kind: return_statement, regex: '^return;?$'}]
  follows: {kind: expression_statement, regex: '(?i)^[\w.]*(error|fail\w*|status)\(', not: {regex: '(?i)^(log|console)|^\w+\((null|undefined|false|""|'''')\)'}}
  inside:
    inside:
      kind: if_statement
      not: {any: [{has: {kind: else_clause}}, {inside: {kind: else_clause}}]}
      precedes: {regex: '^(await|const|try)\b', stopBy: end}
bug: ""
examples:
  match:
    - |
      async function upload(file: File) {
        if (file.size > LIMIT) {
          toast.error("The file is too large");
          return;
        }
        await send(file);
      }
  skip:
    - |
      async function upload(file: File) {
        await send(file);
        if (file.size > LIMIT) {
          toast.error("The file was cut short");
          return;
        }
      }
    - |
      async function rename(event: Renamed) {
        if (!event.owner) {
          logger.error("no owner");
          return;
        }
        await apply(event);
      }
