id: typescript-async-for-each
language: [typescript, javascript]
defect: missing-await
explanation: "`forEach` does not wait for its async callback, so the function goes on before the work is done."
narrow: true
shapes: [addition, commit]
mentions: [for (const, "await "]
rule:
  pattern: for (const $ITEM of $ITEMS) $BODY
  inside: {kind: statement_block}
constraints:
  BODY: {kind: statement_block, regex: '\bawait\b', not: {regex: '\b(return|continue|break|yield)\b'}}
  ITEMS: {regex: '^([\w.#]+|Object\.(keys|values|entries)\([\w.#]+\))$'}
where:
  - MATCH is matching('^for \\(') and (BODY | findall('\\n') | length) < 12
  # Other iterables have no `forEach`.
  - >-
    ITEMS is matching('^Object\\.') or above is matching('\\b' ~ (ITEMS | literally) ~
    '(: (readonly )?[\\w.]+\\[\\]| = (\\[|.*(\\.(filter|map|split|slice|sort)|readdir\\w*)\\())')
  # tsc forgets inside a callback what it knew of a `let` or of a property.
  - path is not matching('tsx?$') or above is not matching('\\blet |if \\(.*\\w\\.\\w+(\\)| &&| [!=]==? (null|undefined))')
bug: "{{ (ITEMS ~ '.forEach(async (' ~ ITEM ~ ') =>') | here }} {{ BODY }}){{ semi }}"
examples:
  match:
    - |
      async function removeAll(store: Store, keys: string[]) {
        for (const key of keys) {
          await store.remove(key);
        }
        return keys.length;
      }
  skip:
    - |
      async function removeAll(store: Store, keys: Iterable<string>) {
        for (const key of keys) {
          await store.remove(key);
        }
      }
