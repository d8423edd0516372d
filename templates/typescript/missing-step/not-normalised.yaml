id: typescript-not-normalised
language: [typescript, javascript]
defect: missing-step
explanation: A text is used as it came, without the change of case or the escaping that its use needs.
narrow: true
omission: true
mentions: ["LowerCase()|encodeURIComponent(|escapeRegExp("]
rule:
  any:
    - pattern: $TEXT.toLowerCase()
    - pattern: $TEXT.toLocaleLowerCase()
    - pattern: encodeURIComponent($TEXT)
    - pattern: escapeRegExp($TEXT)
where:
  # The other side shows that case is not meant to matter.
  - >-
    'LowerCase' not in MATCH
    or below is matching('^( [=!]== |\\.(includes|startsWith|endsWith)\\()[\\w.]+\\.to(Locale)?LowerCase\\(\\)')
    or above is matching('LowerCase\\(\\)( [=!]== |\\.(includes|startsWith|endsWith)\\()$')
  - >-
    'LowerCase' in MATCH or TEXT is not matching('(?i)(id|token|hash|key|code)\\W*$')
  - TEXT is matching('^[\\w.]+$')
  # A name that promises the step would give it away.
  - above is not matching('(?i)(escaped|encoded)\\w* = $')
bug: "{{ TEXT }}"
examples:
  match:
    - |
      function search(users: User[], query: string) {
        return users.filter((user) => user.name.toLowerCase().includes(query.toLowerCase()));
      }
    - |
      function searchLink(query: string) {
        return `/search?q=${encodeURIComponent(query)}`;
      }
  skip:
    - |
      function teamLink(teamId: string) {
        return `/teams/${encodeURIComponent(teamId)}`;
      }
