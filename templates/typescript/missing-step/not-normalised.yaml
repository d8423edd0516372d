id: typescript-not-normalised
language: [typescript, javascript]
defect: missing-step
explanation: Only one side of a comparison is in lower case, so a text with a capital never matches.
narrow: true
quiet: true
omission: true
mentions: ["LowerCase()", ".includes(|.startsWith(|.indexOf(|LowerCase() ==|LowerCase() !=|.endsWith("]
rule:
  any:
    - pattern: $TEXT.toLowerCase()
    - pattern: $TEXT.toLocaleLowerCase()
let:
  lowered: 'LowerCase\(\)\)?( [=!]==?\s|\s*\??\.(includes|startsWith|endsWith|indexOf)\()'
  held: "{{ above | findall('(?:const|let) (\\\\w+) = (?:\\\\w+\\\\()?$') | join }}"
where:
  # The other side shows that case is not meant to matter. It stays, so what is typed in lower case is still found.
  - above is matching(lowered ~ '\\s*$') or held and below is matching(lowered ~ held ~ '\\b')
  - TEXT is matching('^[\\w.]+(\\.trim\\(\\))?$') and held is not matching('(?i)lower')
  # A shortcut's key is written by the programmer.
  - above is not matching('\\.key\\.toLowerCase\\(\\) === $')
bug: "{{ TEXT }}"
examples:
  match:
    - |
      function search(users: User[], query: string) {
        return users.filter((user) => user.name.toLowerCase().includes(query.toLowerCase()));
      }
    - |
      function search(users: User[], query: string) {
        const wanted = query.trim().toLowerCase();
        return users.filter((user) => user.name.toLowerCase().includes(wanted));
      }
  skip:
    - |
      function isAdmin(role: string) {
        return role.toLowerCase() === "admin";
      }
