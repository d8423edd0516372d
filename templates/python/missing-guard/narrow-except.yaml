id: python-narrow-except
language: python
defect: missing-guard
explanation: The handler lacks one of the errors that the code above it raises on a bad request or a failure, so that one escapes.
narrow: true
quiet: true
omission: true
mentions: ["except (", "request.|JSONDecodeError|OSError|Timeout|ConnectionError|RequestException|BadZip|NoResultFound|OperationalError|CalledProcessError|FileNotFoundError"]
rule:
  any: [{kind: identifier}, {kind: attribute}]
  inside:
    kind: tuple
    pattern: $ERRORS
    has: {nthChild: 2}
    inside:
      stopBy: {not: {kind: as_pattern}}
      kind: except_clause
      pattern: $HANDLER
      inside: {pattern: $TRY, has: {field: body, pattern: $BODY}}
let:
  error: "{{ MATCH.rpartition('.')[2] }}"
  others: "{{ TRY | findall('\\\\bexcept\\\\b[^:]*:') | join | sub('\\\\b' ~ MATCH | literally ~ '\\\\b', '', 1) }}"
  raised_by: >-
    {{ {'ValueError': '\\b(int|float|UUID|strptime|fromisoformat|loads)\\((self\\.)?request\\.',
    'JSONDecodeError': '\\bloads\\(request\\.|\\.json\\(\\)',
    'KeyError': '\\brequest\\.(GET|POST|data|json)\\[',
    'OSError': '\\b(open|unlink|read_text|write_text|Popen|(os|shutil)\\.(remove|rename|move|copy\\w*|makedirs|stat|kill|rmtree))\\(',
    'FileNotFoundError': '\\b(open|unlink|read_text|run|check_output)\\(',
    'CalledProcessError': 'check=True|check_(output|call)\\(',
    'TimeoutExpired': 'timeout=',
    'Timeout': 'timeout=',
    'ConnectionError': '\\brequests\\.\\w+\\(',
    'RequestException': '\\b(requests|session)\\.\\w+\\(',
    'BadZipFile': 'ZipFile\\(',
    'NoResultFound': '[._]one\\(\\)',
    'OperationalError': '\\.commit\\(\\)'}.get(MATCH.rpartition('.')[2], '') }}
where:
  - raised_by and BODY is matching(raised_by) and BODY.count('\n') < 15
  # The handler would not fail as well.
  - HANDLER is not matching('\\braise\\b(?! (Http|HTTP|\\S*(Validation|User|Usage|BadParam|BadRequest|NotFound)))')
  # Nothing that is left covers it.
  - others is not matching('\\b(Exception|BaseException|LookupError|IOError|EnvironmentError|SubprocessError|SQLAlchemyError|DBAPIError|DatabaseError|StatementError)\\b') and TRY is not matching('except:')
  - not (error is matching('DecodeError|^ValueError') and others is matching('ValueError|JSONDecodeError|RequestException'))
  - not (error is matching('FileNotFound|^Timeout$|Connection|Request') and others is matching('OSError|RequestException'))
  # What is left is the usual failure, and the diff would not show that another matters.
  - not (error in ('OSError', 'RequestException') and others is matching('FileNotFound|ProcessLookup|Permission|Connection'))
  - "'.' in MATCH or error is matching('^(Value|Key|OS|FileNot)') or file | findall('\\\\b' ~ error ~ '\\\\b') | length > 2"
bug:
  ERRORS: "{{ ERRORS | remove(MATCH) | sub('^\\\\(\\\\s*([\\\\w.]+),?\\\\s*\\\\)$', '\\\\1') }}"
examples:
  match:
    - |
      def settings(path):
          try:
              return json.loads(path.read_text())
          except (OSError, json.JSONDecodeError):
              return {}
  skip:
    - |
      def settings(text):
          try:
              return json.loads(text)
          except (ValueError, json.JSONDecodeError):
              return {}
    - |
      def settings(path):
          try:
              return load(path)
          except (OSError, KeyError):
              return {}
    - |
      def gain(tags):
          try:
              return float(tags["gain"])
          except (KeyError, ValueError) as error:
              raise TagError("no gain") from error
