id: typescript-skipped-step
language: [typescript, javascript]
defect: missing-step
explanation: A step is missing. A value that it would apply goes unused, or the same sequence has it elsewhere in the change.
narrow: true
omission: true
rule:
  kind: expression_statement
  not: {regex: '(?i)\b(log\w*|console|warn\w*|debug|sleep|super|track\w*|analytics|useEffect|assert\w*|invariant|success|toast|message)\b|\n|= (null|undefined);?$'}
  has: {any: [{kind: call_expression}, {kind: await_expression}, {kind: assignment_expression, regex: '^\w+[.\[]'}]}
  inside: {kind: statement_block, pattern: $BLOCK, has: {nthChild: 2}}
let:
  before: "{{ above.rstrip().rpartition('\n')[2].strip() }}"
where:
  - >-
    unused
    or (MATCH is matching('^(await )?[\\w.]*\\b(save|delete|destroy|revoke|invalidate|refetch|preventDefault)\\w*\\(')
    and MATCH in elsewhere and MATCH not in rest and before is matching('\\w.*[^{:]$') and not before.startswith('//')
    and elsewhere is matching(before | literally ~ '\\n\\s*' ~ MATCH | literally ~ '\\n'))
  # Without the step that is its whole point, a function would too plainly do nothing.
  - not unused or not MATCH.startswith(unused[0] ~ '.') and unused[0] is not matching('^(resolve|reject|next|callback|done|data)$')
  - not unused or MATCH is matching('^(on|set)[A-Z]|^this\\.\\w+ = ') or BLOCK.count('\n') > 5
  # What an event would go on to do cannot be seen, except that a submitted form loads a new page.
  - MATCH is not matching('\\.stop(Immediate)?Propagation\\(')
  - MATCH is not matching('\\.preventDefault\\(') or name is matching('(?i)submit')
  # The reader must be able to see that the field is read.
  - MATCH is not matching('^this\\.\\w+ = ') or added is matching(MATCH.partition(' ')[0] | literally ~ '\\b(?! = )')
bug: ""
examples:
  match:
    - |
      async function save(draft: Draft, onSaved: () => void) {
        await store.put(draft);
        onSaved();
      }
  skip:
    - |
      function reconnect(reason: string) {
        console.info(reason);
        socket.open();
      }
    - |
      function download(event: MouseEvent) {
        event.preventDefault();
        event.stopPropagation();
        save();
      }
      function share(event: MouseEvent) {
        event.preventDefault();
        event.stopPropagation();
        send();
      }
    - |
      function pickFile(event: Event) {
        event.stopPropagation();
        event.preventDefault();
        attach();
      }
      function pickImage(event: Event) {
        event.stopPropagation();
        event.preventDefault();
        embed();
      }
    - |
      function link(parent: Element) {
        const button = make("button");
        button.type = "button";
        parent.append(button);
      }
      function fold(parent: Element) {
        const button = make("button");
        button.type = "button";
        parent.prepend(button);
      }
