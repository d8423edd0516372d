id: typescript-duplicates-kept
language: [typescript, javascript]
defect: missing-step
explanation: An item that occurs twice, or is already in the list, is listed twice.
narrow: true
quiet: true
omission: true
mentions: ["...new Set(|from(new Set([...|uniq([..."]
rule:
  any:
    - pattern: '[...new Set($ITEMS)]'
    - pattern: Array.from(new Set($ITEMS))
    - pattern: $UNIQ($ITEMS)
constraints:
  UNIQ: {regex: '^(_\.)?uniq$'}
where:
  # One more item, or the keys of two objects, or one field of many records, as choices.
  - >-
    ITEMS is matching('^\\[\\.\\.\\.([\\w.]+, \\w.*|Object\\.keys\\(.*, \\.\\.\\.Object\\.keys\\(.*)\\]$')
    or ITEMS is matching('^[\\w.?]+\\.map\\(.*$') and (MATCH ~ above.split('\n')[-1]) is not matching('(?i:uniq)|Ids?\\b|\\bids?\\b')
  - function is not matching('(?i)//.*(dupl|dedup|uniq)')
  # Its import stays in use.
  - UNIQ != 'uniq' or file | findall('\\buniq\\(') | length > 1
bug: "{{ ITEMS }}"
examples:
  match:
    - |
      function addTag(note: Note, tag: string) {
        note.tags = [...new Set([...note.tags, tag])];
      }
  skip:
    - |
      function owners(notes: Note[]) {
        return users.load([...new Set(notes.map((note) => note.ownerId))]);
      }
