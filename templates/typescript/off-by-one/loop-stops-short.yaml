id: typescript-loop-stops-short
language: [typescript, javascript]
defect: off-by-one
explanation: The loop stops below the last index, so the last item is never handled.
narrow: true
shapes: [edit]
mentions: [.length;, for (]
rule:
  kind: for_statement
  inside: {kind: statement_block}
  all:
    - has: {field: condition, pattern: $CONDITION}
    - has: {field: condition, pattern: $INDEX < $ITEMS.length}
    - has: {field: increment, any: [{pattern: $INDEX++}, {pattern: ++$INDEX}, {pattern: $INDEX += 1}]}
    - has: {field: body, pattern: $BODY}
constraints:
  ITEMS: {regex: '^[\w.#]+$'}
literals:
  last: [last, lastIndex]
let:
  bound: "{{ 'var' if MATCH is matching('^for \\\\(var') else 'const' }} {{ last }} = {{ ITEMS }}.length - 1{{ semi }}"
  item: "{{ (ITEMS ~ '[' ~ INDEX ~ ']') | literally }}"
  alias: "{{ BODY | findall('(?:const|let|var) (\\\\w+) = ' ~ item ~ '!?;?\\\\n') | first | default('') }}"
where:
  # The same loops as in loop-past-end, whose `<` and `<=` are the other way round, so that neither is a tell.
  - >-
    BODY is matching(item ~ '!?[.\\[]|(\\+= |\\.push\\()' ~ item ~ '|\\} = ' ~ item)
    or (alias and BODY is matching('(?<![.\\w])' ~ alias ~ '[.\\[]'))
  - BODY is not matching('\\bundefined\\b|\\bnull\\b|\\btypeof\\b|\\?\\.')
  - function is not matching('\\blast(Index)?\\b')
  # The length is now read once, so the loop must not be able to change it.
  - BODY | sub(item, '') is not naming(ITEMS.split('.')[-1])
  - "'.' not in ITEMS or BODY is not matching('\\\\b(await|yield)\\\\b|this\\\\.\\\\w+\\\\(|\\\\]\\\\(')"
  - above is not matching('(//.*|\\*/)\\s*$')
bug: |
  {{ bound }}
  {{ MATCH | put(CONDITION, (INDEX ~ ' < ' ~ last) | here) }}
twin: |
  {{ bound }}
  {{ MATCH | put(CONDITION, INDEX ~ ' <= ' ~ last) }}
examples:
  match:
    - |
      function weigh(parcels: Parcel[]) {
        let total = 0;
        for (let i = 0; i < parcels.length; i++) {
          total += parcels[i].grams;
        }
        return total;
      }
  skip:
    - |
      function walk(queue: Folder[]) {
        for (let i = 0; i < queue.length; i++) {
          queue.push(...queue[i].children);
        }
      }
