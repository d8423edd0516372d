id: typescript-inverted-guard
language: [typescript, javascript]
defect: inverted-flag
explanation: The guard tests the opposite of its flag, so it stops the calls that it should let through.
narrow: true
mentions:
  - losed|estroyed|isposed|borted|ancelled|anceled|topped|isabled|nabled|alid|llowed|onnected|nitialized|uthenticated|upported
  - if (
rule:
  kind: if_statement
  all:
    - has: {field: condition, has: {pattern: $TEST}}
    - not: {has: {field: alternative, regex: .}}
    - has: {field: consequence, pattern: $BRANCH}
    - precedes: {regex: \w}
    - not: {inside: {kind: catch_clause, stopBy: end}}
constraints:
  # Flags whose name says which way the guard must go.
  TEST:
    any:
      - regex: '(?i)^([\w#]+\.)*[#_]?(is)?(closed|destroyed|disposed|aborted|cancell?ed|stopped|disabled)$'
      - regex: '(?i)^!([\w#]+\.)*[#_]?(is)?(enabled|valid|allowed|connected|initialized|authenticated|supported)$'
let:
  flag: "{{ TEST.lstrip('!') }}"
where:
  - BRANCH is matching('^\\{?\\s*(throw .*|return( false| null| undefined)?;?)\\s*\\}?$')
  # tsc remembers the guard, and would refuse a second test or a field that only the other kind of result has.
  - (function | findall((flag | literally) ~ '\\b(?! = )') | length) == 1
  - flag is not matching('^(?!this)\\w+\\.(?i:(is)?(valid|allowed|supported))')
  # These run when the flag is the other way.
  - name is not matching('(?i)^[#_]?(on|handle|reset|resume|enable|init|(re)?(open|start|connect))')
before:
  TEST: "{{ flag }} === {{ 'false' if TEST[0] == '!' else 'true' }}"
bug:
  TEST: "{{ TEST | negate }}"
examples:
  match:
    - |
      function send(channel: Channel, message: string) {
        if (channel.closed) {
          throw new Error("The channel is closed");
        }
        channel.socket.write(message);
      }
  skip:
    - |
      function send(channel: Channel, message: string) {
        if (channel.buffered) return;
        channel.socket.write(message);
      }
