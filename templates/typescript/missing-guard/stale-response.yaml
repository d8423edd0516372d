id: typescript-stale-response
language: [typescript, javascript]
defect: missing-guard
explanation: The effect uses a response without asking whether it is still wanted, so a slow one overwrites a newer one.
narrow: true
quiet: true
omission: true
mentions: ["return () =>", "ancelled = true|anceled = true|ignore = true|stale = true|disposed = true|ounted = false|ctive = false|urrent = false"]
rule:
  kind: statement_block
  has:
    kind: return_statement
    pattern: $CLEANUP
    has: {kind: arrow_function, has: {field: body, has: {nthChild: 1, has: {pattern: $FLAG = $_}, not: {precedes: {regex: \w}}}}}
  inside: {kind: arrow_function, inside: {pattern: $ARGUMENTS, inside: {kind: call_expression, has: {field: function, regex: 'use\w*Effect$'}}}}
let:
  left: >-
    {{ MATCH | remove(CLEANUP) | sub('\\n *let ' ~ FLAG ~ ' = \\w+;?\\n*(?=\\n)', '')
    | sub('\\n *if \\(!?' ~ FLAG ~ '\\) (return;?|\\{\\s*return;?\\s*\\})\\n*(?=\\n)', '')
    | sub('!?\\b' ~ FLAG ~ ' (&&|\\|\\|) | (&&|\\|\\|) !?' ~ FLAG ~ '\\b', '')
    | sub('(?m)^( *)if \\(!?' ~ FLAG ~ '\\) \\{\\n *(.*)\\n\\1\\}$', '\\1\\2')
    | sub('(?m)^( *)if \\(!?' ~ FLAG ~ '\\) \\{\\n *(.*)\\n\\1  (\\S.*)\\n\\1\\}$', '\\1\\2\\n\\1\\3')
    | sub('if \\(!?' ~ FLAG ~ '\\) (?=set)', '') }}
where:
  - left is not naming(FLAG) and left is matching('(?s)(await |\\.then\\().*\\bset[A-Z]\\w*\\((?!true|false|\\(?prev)')
  - left is not matching('(?i)//.*(stale|cancel|unmount|race)')
  # It runs again when something changes.
  - ARGUMENTS is matching('\\w\\w,?\\s*\\],?\\s*\\)$')
bug: "{{ left | sub('\\\\bawait |\\\\.then\\\\(|\\\\bset[A-Z](?!.*\\\\((true|null)\\\\))', '\\\\g<0>' | here) }}"
examples:
  match:
    - |
      function useProfile(id: string) {
        useEffect(() => {
          let cancelled = false;
          loadProfile(id).then((profile) => {
            if (cancelled) return;
            setProfile(profile);
          });
          return () => {
            cancelled = true;
          };
        }, [id]);
      }
  skip:
    - |
      function useMotto() {
        useEffect(() => {
          let cancelled = false;
          loadMotto().then((motto) => {
            if (cancelled) return;
            setMotto(motto);
          });
          return () => {
            cancelled = true;
          };
        }, []);
      }
