id: python-network-failure-escapes
language: python
defect: missing-guard
explanation: The handler covers only one way in which the request can fail, so a timeout or a refused connection escapes it.
narrow: true
quiet: true
omission: true
mentions: ["RequestException|httpx.HTTPError|aiohttp.ClientError", "except "]
rule:
  kind: attribute
  regex: '^(requests\.(exceptions\.)?RequestException|httpx\.HTTPError|aiohttp\.ClientError)$'
  inside:
    stopBy: {not: {kind: as_pattern}}
    kind: except_clause
    pattern: $HANDLER
    inside: {pattern: $TRY, has: {field: body, pattern: $BODY}, not: {inside: {stopBy: end, kind: try_statement}}}
where:
  - BODY is matching('(?i)(requests|httpx|session|client)\\.(get|post|put|patch|delete|head|request)\\(')
  # Nothing else catches it, and the handler would not fail as well.
  - TRY is not matching('except(:|.*(\\bException|OSError|IOError|Connect|Timeout|HTTP(Status)?Error.*(?s:.*)except|RequestError))')
  - HANDLER is not matching('\\braise\\b(?! \\S*(Http|HTTP|User|Command|Validation))')
bug: "{{ MATCH | replace('HTTPError', 'HTTPStatusError') | replace('ClientError', 'ClientResponseError') | replace('RequestException', 'HTTPError') }}"
examples:
  match:
    - |
      def rates(url):
          try:
              response = requests.get(url, timeout=5)
              response.raise_for_status()
          except requests.RequestException:
              return {}
          return response.json()
  skip:
    - |
      def rates(url):
          try:
              return requests.get(url, timeout=5).json()
          except requests.RequestException:
              return {}
          except Exception:
              return None
