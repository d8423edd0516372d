id: python-failure-exits-zero
language: python
defect: missing-argument
explanation: The command reports a failure and exits with status 0, so a script that runs it carries on as after a success.
narrow: true
quiet: true
omission: true
mentions: ["exit(1)|exit(2)|exit(3)|exit(-1)|Exit(1)|Exit(2)|Exit(code="]
rule:
  regex: '^(code=)?-?[1-9]$'
  inside:
    kind: argument_list
    inside:
      regex: '^((sys|ctx)\.exit|exit|SystemExit|typer\.Exit)\([^,]*$'
      inside: {inside: {kind: block, pattern: $HANDLING, inside: {any: [{kind: except_clause}, {kind: if_statement}, {kind: else_clause}]}}}
where:
  # The failure is reported in so many words.
  - HANDLING is matching('(?i)error|fail|critical|fatal|invalid|cannot|could not|unable|not found|\\.exception\\(') and HANDLING.count('\n') < 10
  # It comes from outside: work has raised, or the command was given something wrong.
  - above is matching('\\bexcept\\b.*:(\\n.*){1,8}$') or function is matching('\\bargs\\.|argv|getopt|@(click|\\w+)\\.(command|option)') or name is matching('^(main|cli|handle)$')
  # An interruption is no failure, and nobody reads the status of a thread or a signal handler.
  - above is not matching('KeyboardInterrupt.*(\\n.*){1,6}$') and function is not matching('(?i)thread|\\bsig(nal|num)')
bug: ""
examples:
  match:
    - |
      def main(path):
          try:
              convert(path)
          except OSError as error:
              print(f"cannot convert {path}: {error}")
              sys.exit(1)
  skip:
    - |
      def main(path):
          if not confirm(path):
              print("Nothing was changed")
              sys.exit(1)
          convert(path)
