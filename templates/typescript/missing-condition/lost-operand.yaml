id: typescript-lost-operand
language: [typescript, javascript]
defect: missing-condition
explanation: One part of the condition is missing. A value that was meant for it goes unused, or the same condition has it elsewhere in the change.
omission: true
mentions: [["&&", "||"]]
rule:
  not: {regex: '&&|\|\||\n|^[</]'}
  inside:
    pattern: $BOTH
    kind: binary_expression
    has: {field: operator, regex: '^(&&|\|\|)$'}
    inside:
      any:
        - {kind: parenthesized_expression, inside: {any: [{kind: if_statement}, {kind: while_statement}]}}
        - {kind: binary_expression, has: {field: operator, regex: '^&&$'}}
        - {inside: {regex: ^disabled=}}
        - {kind: arrow_function, inside: {inside: {regex: '\.(filter|find|some|every)\('}}}
where:
  - unused or (BOTH in elsewhere and MATCH is matching(' [=!]==? (["\']\\w|[A-Z])|\\bcan[A-Z.(]|\\b(is|has)[A-Z]\\w*\\('))
  - MATCH is not matching('typeof|instanceof|isArray|\\.length') and BOTH is not matching(MATCH.lstrip('!') | literally ~ '[.(\\[]')
  # A test that the value is there at all is no condition by itself.
  - (BOTH | remove(MATCH)) is not matching('^(not |!)?[\\w.]+( (is|[=!]==?) (not )?(None|nil|null))?$') or (BOTH | remove(MATCH) | findall('[a-zA-Z_]\\w+') | reject('in', ['not', 'is', 'None', 'nil', 'null']) | select('in', MATCH) | list) == []
  # Nothing shows that the code below minds a zero, a null or an inherited key.
  - unused or MATCH is not matching(' ([=!]==?|>) (0|null)$|hasOwn')
  # An option that is off by default matters only if the change turns it on.
  - >-
    not unused or above is not matching('\\b' ~ unused[0] ~ '(: boolean)? = false[,)\\s]')
    or (added ~ tests) is matching('\\b' ~ unused[0] ~ '\\b|\\b' ~ name | literally ~ '\\(.*\\btrue\\b')
  # A condition that only decides what is logged.
  - below is not matching('^.*\\{\\n\\s*(?i:console|log\\w*)\\..*\\n\\s*\\}')
bug:
  BOTH: "{{ BOTH | remove(MATCH) }}"
examples:
  match:
    - |
      function visible(posts: Post[], withDrafts: boolean) {
        return posts.filter((post) => post.published || withDrafts);
      }
  skip:
    - |
      function visible(posts: Post[]) {
        return posts.filter((post) => post.published || post.pinned);
      }
    - |
      function between(text: string, from: number, to: number) {
        if (from === 0 || to === text.trimEnd().length) return false;
        return text.slice(from - 1, from) === "`";
      }
      function within(text: string, from: number, to: number) {
        if (from === 0 || to === text.trimEnd().length) return false;
        return text.slice(from - 1, from) === "*";
      }
    - |
      function touch(team: Team, force = false) {
        if (team.isStale() || force) {
          team.activeAt = new Date();
        }
      }
    - |
      function copy(text: string) {
        if (navigator.clipboard && window.isSecureContext) write(text);
      }
      function paste() {
        if (navigator.clipboard && window.isSecureContext) read();
      }
    - |
      function finish(job: Job, verbose: boolean) {
        if (job.failed() || verbose) {
          console.log(job.name);
        }
      }
