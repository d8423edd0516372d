id: python-refusal-is-server-error
language: python
defect: missing-guard
explanation: A mistake of the client is answered with status 500, so it is taken for an outage and may be tried again.
narrow: true
quiet: true
shapes: [commit]
mentions: ["HTTPException(|abort(4|HttpError(4", "400|404|409|422"]
rule:
  regex: '^(status\.HTTP_)?(400|404|409|422)(_\w+)?$'
  any: [{kind: integer}, {kind: attribute}]
  inside:
    stopBy: {not: {any: [{kind: keyword_argument}, {kind: argument_list}]}}
    kind: call
    pattern: $ANSWER
    regex: '^([\w.]*HTTPException|(flask\.)?abort|HttpError)\('
    inside: {not: {inside: {stopBy: end, kind: block, inside: {kind: try_statement}}}, inside: {inside: {pattern: $CHECK, any: [{kind: if_statement}, {kind: except_clause}]}}}
where:
  # The message or the handler shows that the client is at fault.
  - >-
    ANSWER.replace(MATCH, '') is matching('(?i)not.found|not.exist|\\bno \\w+ (exists|found)|invalid|required|must |already|unsupported')
    or CHECK is matching('^except [\\w.]*(DoesNotExist|No\\w+Found|NotFound|ValidationError)')
    or ('404' in MATCH and CHECK is matching('^if (not \\w+|\\w+ is None):\\n.*$') and above is matching('(get\\w*|first|one_or_none)\\(.*\\s+if .*\\n.*$'))
  - CHECK is not matching('^except( Exception|:)')
bug: "{{ 'status.HTTP_500_INTERNAL_SERVER_ERROR' if '.' in MATCH else '500' }}"
examples:
  match:
    - |
      def show(number):
          if number not in notes:
              raise HTTPException(status_code=404, detail="Note not found")
          return notes[number]
  skip:
    - |
      def show(number):
          if not store.is_ready():
              abort(404)
          return notes[number]
