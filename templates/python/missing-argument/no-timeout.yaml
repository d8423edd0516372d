id: python-no-timeout
language: python
defect: missing-argument
explanation: The call waits without a time limit, so a stalled server or program hangs the caller.
narrow: true
quiet: true
omission: true
mentions: ["timeout=", "requests.|urlopen(|session.|subprocess.|run(|.communicate(|SMTP|IMAP4|FTP|create_connection(|Connection("]
rule:
  kind: keyword_argument
  regex: ^timeout=
  not: {regex: =None$}
  inside:
    pattern: $LIST
    inside:
      kind: call
      # Not httpx or aiohttp, which have a limit of their own.
      regex: '^((requests|(self\.)?_?session)\.(get|post|put|patch|delete|head|request)|[\w.]*urlopen|(subprocess\.)?(run|check_output|check_call)|[\w.]+\.communicate|smtplib\.SMTP\w*|imaplib\.IMAP4\w*|ftplib\.FTP\w*|socket\.create_connection|[\w.]*HTTPS?Connection)\('
      not: {inside: {kind: await}}
where:
  # Whoever runs a script by hand can interrupt it.
  - file is not matching('^#!|\\nif __name__ == ')
  - file is not matching('\\bimport (httpx|aiohttp)')
  # A parameter that is ignored is another defect, and a plain one.
  - not unused and MATCH is not matching('=timeout\\b')
bug:
  LIST: "{{ LIST | remove(MATCH) }}"
examples:
  match:
    - |
      def rates(url):
          return requests.get(url, timeout=5).json()
  skip:
    - |
      def rates(url):
          return httpx.get(url, timeout=5).json()
    - |
      def rates():
          return requests.get(URL, timeout=5).json()
      if __name__ == "__main__":
          print(rates())
