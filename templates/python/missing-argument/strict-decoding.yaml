id: python-strict-decoding
language: python
defect: missing-argument
explanation: Bytes from outside are decoded strictly, so one that is not valid in the encoding raises.
narrow: true
quiet: true
omission: true
mentions: ["errors=|'replace')|\"replace\")|'ignore')|\"ignore\")", "decode(|open(|read_text("]
rule:
  regex: '^(errors=)?["''](replace|ignore|backslashreplace|surrogateescape)["'']$'
  inside:
    kind: argument_list
    pattern: $LIST
    inside: {kind: call, has: {field: function, regex: '^open$|\.(decode|read_text)$', not: {regex: 'encode\('}}}
  not: {inside: {stopBy: end, kind: try_statement}}
where:
  - LIST is not matching('["\'][wa]["\']')
bug:
  LIST: "{{ LIST | remove(MATCH) }}"
examples:
  match:
    - |
      def note(request):
          return request.body.decode("utf-8", errors="replace")
  skip:
    - |
      def plain(title):
          return title.encode("ascii", errors="ignore")
