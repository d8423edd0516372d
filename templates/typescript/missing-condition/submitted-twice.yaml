id: typescript-submitted-twice
language: [javascript, typescript]
defect: missing-condition
explanation: The button stays enabled while its request runs, so a second click sends it again.
narrow: true
quiet: true
shapes: [commit]
mentions: ["disabled={", ["ing}", "ing ||"], "<Button|<button", 'type="submit"|onClick={handle|onClick={on|onClick={()']
rule:
  regex: '^disabled=\{[^{}?&]*\}$'
  pattern: $ATTRIBUTE
  inside: {regex: '^<\w*[bB]utton\b', pattern: $BUTTON}
let:
  flag: >-
    {{ MATCH | findall('(?i)(?:\\{|\\|\\|)\\s*([\\w.]*(?:saving|submitting|pending|loading|processing|creating|deleting|importing|requesting|sending)\\w*)\\s*(?=\\}|\\|\\|)')
    | join(' ') }}
where:
  - flag and ' ' not in flag and BUTTON is not matching('(?i)\\b(is)?(loading|pending)=|cancel|close|dismiss|back|secondary|neutral|ghost|outline')
  - BUTTON is matching('(?i)type="submit"|onClick=\\{[^}]*(submit|save|create|confirm|import|send|upload|sign|delete|add|invite|generate)')
  # The flag keeps a use, and no handler checks it.
  - function | findall('(?<![\\w.])' ~ flag.split('.')[0] ~ '\\b') | length > 2 and function is not matching('if \\([^\\n]*' ~ flag | literally)
  - function is not matching('<fieldset')
bug:
  BUTTON: >-
    {{ (BUTTON | put(ATTRIBUTE, ATTRIBUTE | sub(flag | literally ~ '\\s*\\|\\|\\s*|\\s*\\|\\|\\s*' ~ flag | literally, '')) if '||' in ATTRIBUTE
    else BUTTON | sub('\\s+' ~ ATTRIBUTE | literally, '')) | here }}
examples:
  match:
    - |
      function Invite({ email }) {
        const { send, sending } = useInvite(email);
        return (
          <button type="submit" onClick={send} disabled={!email || sending}>
            {sending ? "Sending" : "Send"}
          </button>
        );
      }
  skip:
    - |
      function Invite({ email }) {
        const { send, sending } = useInvite(email);
        return <Button type="submit" onClick={send} loading={sending} disabled={sending} />;
      }
