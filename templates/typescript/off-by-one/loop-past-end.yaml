id: typescript-loop-past-end
language: [typescript, javascript]
defect: off-by-one
explanation: The loop runs once more than there are items, and uses the undefined after the last.
narrow: true
mentions: [.length;, for (]
rule:
  kind: for_statement
  all:
    - has: {field: condition, pattern: $CONDITION}
    - has: {field: condition, pattern: $INDEX < $ITEMS.length}
    - has: {field: increment, any: [{pattern: $INDEX++}, {pattern: ++$INDEX}, {pattern: $INDEX += 1}]}
    - has: {field: body, pattern: $BODY}
constraints:
  ITEMS: {regex: '^[\w.#]+$'}
let:
  item: "{{ (ITEMS ~ '[' ~ INDEX ~ ']') | literally }}"
  alias: "{{ BODY | findall('(?:const|let|var) (\\\\w+) = ' ~ item ~ '!?;?\\\\n') | first | default('') }}"
where:
  # The extra turn must do harm: it reads a property of undefined, or adds it to a total or a list.
  - >-
    BODY is matching(item ~ '!?[.\\[]|(\\+= |\\.push\\()' ~ item ~ '|\\} = ' ~ item)
    or (alias and BODY is matching('(?<![.\\w])' ~ alias ~ '[.\\[]'))
  - BODY is not matching('\\bundefined\\b|\\bnull\\b|\\btypeof\\b|\\?\\.|' ~ (ITEMS | literally) ~ '\\.')
  - BODY is not matching('(\\(|!|&& | in )' ~ (alias or item) ~ '(\\)| &&| \\|\\|| instanceof)')
before:
  CONDITION: "{{ INDEX }} <= {{ ITEMS }}.length - 1"
bug:
  CONDITION: "{{ INDEX }} <= {{ ITEMS }}.length"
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
      function weigh(parcels: Parcel[]) {
        let total = 0;
        for (let i = 0; i < parcels.length; i++) {
          const parcel = parcels[i];
          if (parcel) total += parcel.grams;
        }
        return total;
      }
    - |
      function trimAll(rows: Row[]) {
        for (let i = 0; i < rows.length; i++) {
          const row = rows[i];
          for (const column in row) {
            row[column] = row[column].trim();
          }
        }
      }
