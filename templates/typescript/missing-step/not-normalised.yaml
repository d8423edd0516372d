id: typescript-not-normalised
language: [typescript, javascript]
defect: missing-step
explanation: Only one side of a comparison is in lower case, so a text with a capital never matches.
narrow: true
omission: true
mentions: ["LowerCase()"]
rule:
  any:
    - pattern: $TEXT.toLowerCase()
    - pattern: $TEXT.toLocaleLowerCase()
where:
  # The other side shows that case is not meant to matter.
  - >-
    below is matching('^( [=!]== |\\.(includes|startsWith|endsWith)\\()[\\w.]+\\.to(Locale)?LowerCase\\(\\)')
    or above is matching('LowerCase\\(\\)( [=!]== |\\.(includes|startsWith|endsWith)\\()$')
  - TEXT is matching('^[\\w.]+$')
bug: "{{ TEXT }}"
examples:
  match:
    - |
      function search(users: User[], query: string) {
        return users.filter((user) => user.name.toLowerCase().includes(query.toLowerCase()));
      }
  skip:
    - |
      function isAdmin(role: string) {
        return role.toLowerCase() === "admin";
      }
