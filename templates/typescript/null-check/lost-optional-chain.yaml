id: typescript-lost-optional-chain
language: [typescript, javascript]
defect: null-check
explanation: A value that may be missing is read without `?.`, which throws a TypeError when it is.
narrow: true
shapes: [addition, commit]
mentions: ["?.", "?:|.find(|.match(|.exec(|.get("]
rule:
  any: [{kind: member_expression}, {kind: subscript_expression}]
  all:
    - has: {field: object, pattern: $VALUE}
    - has: {kind: optional_chain}
    # A condition narrows the type for the code under it, which would then not compile.
    - not:
        inside:
          stopBy: end
          field: condition
          any: [{kind: if_statement}, {kind: ternary_expression}, {kind: while_statement}]
let:
  sure: "{{ '!' if path is matching('tsx?$') else '' }}"
  word: '(?<![.\w$]){{ VALUE | literally }}\b'
  lookup: '\.(find|match|exec|get)\(.*\)'
  rest: "{{ MATCH[VALUE | length + 2:] }}"
where:
  - MATCH.startswith(VALUE ~ '?.') and '\n' not in MATCH
  # The diff must show that it can be missing: an optional parameter, or a lookup with a fallback.
  - >-
    (VALUE is matching('^\\w+$') and above is matching('[(,]\\s*' ~ word ~ '\\?:'))
    or (below is matching('^[\\w.()\\[\\]?]* (\\?\\?|\\|\\|) ')
    and (VALUE is matching(lookup ~ '$') or above is matching('const ' ~ word ~ ' = .*' ~ lookup ~ ';?\\n')))
  # Nothing above has checked it, and nothing below counts on this check.
  - (above | findall(word) | length) <= (1 if VALUE is matching('^\\w+$') else 0)
  - below is not matching(word ~ '[.\\[]') and above is not matching('\\.has\\(|\\blet \\w+ = $')
  - below is not matching('^[\\w.?]*( [!=]==? \\S+)?\\s+&&')
bug: "{{ VALUE }}{{ sure }}{{ '' if rest[0] == '[' else '.' }}{{ rest }}"
examples:
  match:
    - |
      function timeoutOf(options?: Options) {
        const seconds = options?.timeout ?? 30;
        return seconds * 1000;
      }
    - |
      function ownerName(users: User[], id: string) {
        return users.find((user) => user.id === id)?.name ?? "nobody";
      }
  skip:
    - |
      function clockOf(options?: Options) {
        return options?.timer && new Clock(options?.timer);
      }
    - |
      function timeoutOf(options: Options) {
        return options?.timeout ?? 30;
      }
    - |
      function timeoutOf(options?: Options) {
        options ??= defaults();
        return options?.timeout ?? 30;
      }
