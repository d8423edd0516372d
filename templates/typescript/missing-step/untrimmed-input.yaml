id: typescript-untrimmed-input
language: [typescript, javascript]
defect: missing-step
explanation: A typed search, e-mail address or URL keeps a space at its end, so it matches nothing.
narrow: true
quiet: true
omission: true
mentions: ["uery.trim()|earch.trim()|earch?.trim()|Value.trim()|erm.trim()|mail.trim()|rl.trim()|URL.trim()"]
rule:
  any: [{pattern: $TEXT.trim()}, {pattern: $TEXT?.trim()}]
where:
  - TEXT is matching('(?i)^[\\w.]*(query|search\\w*|term|email|url)$')
  # The value is kept, not only tested, and no name or comment says that it is trimmed.
  - above is matching('(const (?!trim)\\w+ = (\\w+\\()?|\\w:\\s)$') and below is matching('^(\\.to(Locale)?LowerCase\\(|\\.replace\\(|[;,\\n]| \\})')
  - function is not matching('(?i)//.*(whitespace|trim)|new URL\\(') and TEXT is not matching('\\.(body|query)\\.')
  # `email: email` and `const title = search` would give the gap away.
  - below.startswith('.') or '.' in TEXT
bug: "{{ TEXT ~ '?' if '?.trim' in MATCH and below.startswith('.') else TEXT }}"
examples:
  match:
    - |
      function find(email: string) {
        const address = email.trim().toLowerCase();
        return users.get(address);
      }
  skip:
    - |
      function find(query: string) {
        const trimmed = query.trim();
        return index.search(trimmed);
      }
