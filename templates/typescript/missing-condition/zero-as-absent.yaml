id: typescript-zero-as-absent
language: [typescript, javascript]
defect: missing-condition
explanation: A given 0 or empty text is taken for a value that was not given.
narrow: true
quiet: true
omission: true
mentions: ["ndex !=|ffset !=|osition !=|pacity !=|olume !=|itude !=|riority !=|etries !=|escription !== undefined"]
rule:
  any:
    - pattern: $VALUE !== undefined
    - pattern: $VALUE != null
    - pattern: $VALUE !== null
constraints:
  VALUE: {regex: '^[\w.?]*([iI]ndex|[oO]ffset|[pP]osition|[oO]pacity|[vV]olume|[dD]escription|[lL]atitude|[lL]ongitude|[pP]riority|[rR]etries)$'}
where:
  - above is matching('if \\($') and below is matching('^\\)') or below is matching('^\\s+\\? ')
  # An empty description matters where it clears the old one.
  - VALUE is not matching('escription') or below is matching('^\\) \\{\\s*\\w+\\.description = ') and '!==' in MATCH
  - VALUE is not matching('osition') or function is matching(VALUE.split('.')[-1] ~ '\\??:\\snumber')
  # In some code an index is a text that sorts.
  - VALUE is not matching('(^|\\.)index$') or function is matching('index\\??:\\snumber|\\[' ~ VALUE | literally ~ '\\]|splice\\(')
  # There is nothing before the first.
  - below is not matching(VALUE | literally ~ ' - 1')
bug: "{{ VALUE }}"
examples:
  match:
    - |
      function insert(items: Item[], item: Item, index?: number) {
        items.splice(index !== undefined ? index : items.length, 0, item);
      }
    - |
      function update(team: Team, description?: string) {
        if (description !== undefined) {
          team.description = description;
        }
      }
  skip:
    - |
      function owned(items: Item[], owner?: User) {
        return owner !== undefined ? items.filter(owner.owns) : items;
      }
    - |
      function before(last: number, index?: number) {
        return index !== undefined ? index - 1 : last;
      }
