id: python-failure-uncaught
language: python
defect: missing-guard
explanation: Nothing handles a failure of the file operation or the request, so it ends work that could go on without it.
narrow: true
quiet: true
omission: true
mentions: ["except OSError|except IOError|except (OSError|except (IOError|except FileNotFoundError|except PermissionError|except ProcessLookupError|except requests.|except httpx.|except subprocess.|except Exception", "open(|unlink(|stat(|getsize(|getmtime(|iterdir(|scandir(|_text(|_bytes(|os.re|os.rmdir|os.kill|listdir(|shutil.|requests.|httpx.|subprocess."]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $BODY, not: {has: {nthChild: 4}}}
    - has: {kind: except_clause, pattern: $HANDLER}
    - not: {has: {any: [{kind: else_clause}, {kind: finally_clause}, {kind: except_clause, follows: {kind: except_clause}}]}}
    - not: {inside: {stopBy: end, kind: try_statement}}
let:
  caught: "{{ HANDLER.partition('\n')[0] }}"
where:
  - MATCH is not naming('raise') and HANDLER is not matching('\\b(exit|abort)\\(') and BODY.count('\n') < 6
  - >-
    (caught is matching('OSError|IOError|FileNotFoundError|PermissionError|ProcessLookupError') and BODY is matching('\\b(open|unlink|stat|getsize|getmtime|iterdir|read_text|read_bytes|write_text|write_bytes|(os|shutil)\\.(remove|scandir|rename|move|copy\\w*|rmdir|rmtree|kill\\w*|listdir))\\('))
    or (caught is matching(' Exception|requests\\.|httpx\\.') and BODY is matching('\\b(requests|httpx)\\.(get|post|head|request)\\('))
    or ('subprocess.' in caught and BODY is matching('timeout=|check=True|check_output\\('))
  # A handler that logs and gives up fails too, only in other words.
  - HANDLER is not matching('(?s)\\.(error|exception|warning)\\(.*return (None|False)')
  # The diff shows what is lost: the other items, the steps below, or an answer that stands for failure.
  - below.strip() or HANDLER is matching('\\b(continue|return \\S)')
  - HANDLER is not matching('= \\w+$') and above is not matching('(exists|access|is_?file)\\(.*(\\n.*){0,6}\\n\\s*$')
  - above is not matching('(?i)#.*(ignor|fail|error|best.effort).*\\n\\s*$')
bug: "{{ BODY }}"
examples:
  match:
    - |
      def sizes(paths):
          total = 0
          for path in paths:
              try:
                  total += path.stat().st_size
              except OSError:
                  continue
          return total
  skip:
    - |
      def read(path):
          try:
              return path.read_text()
          except OSError as error:
              raise ConfigError(path) from error
    - |
      def head(path):
          try:
              return path.read_bytes()[:100]
          except Exception:
              return b""
    - |
      def attachment(path):
          try:
              data = path.read_bytes()
          except OSError as error:
              log.error(error)
              return None
          return encode(data)
