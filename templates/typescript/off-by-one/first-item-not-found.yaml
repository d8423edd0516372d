id: typescript-first-item-not-found
language: [typescript, javascript]
defect: off-by-one
explanation: A search that finds the first item gives 0, which is taken for not found.
narrow: true
quiet: true
shapes: [commit]
mentions: ["findIndex(|indexOf(", "x >= 0|x !== -1|x > -1|x < 0"]
rule:
  any:
    - pattern: $INDEX >= 0
    - pattern: $INDEX > -1
    - pattern: $INDEX !== -1
    - pattern: $INDEX < 0
constraints:
  INDEX: {kind: identifier}
where:
  - above is matching('const ' ~ INDEX | literally ~ ' =\\s[^;\\n]*(\\n\\s*)?\\.(findIndex\\(|indexOf\\([a-z][\\w.]*\\))')
  # The first item is where it would be moved to.
  - below is not matching('splice\\(0, 0')
  # A step back from the first item has nowhere to go anyway.
  - below is not matching(INDEX | literally ~ ' - 1') and function is not matching('\\?\\s*' ~ INDEX | literally ~ '\\s*:\\s0')
bug: "{{ INDEX }} {{ '<=' if ' < ' in MATCH else '>' }} 0"
examples:
  match:
    - |
      function remove(items: Item[], id: string) {
        const index = items.findIndex((item) => item.id === id);
        if (index >= 0) {
          items.splice(index, 1);
        }
      }
  skip:
    - |
      function key(line: string) {
        const colon = line.indexOf(":");
        return colon >= 0 ? line.slice(0, colon) : line;
      }
