id: python-read-above-guard
language: python
defect: null-check
explanation: A part of the value is put in a variable above the check for None, so None raises before it is turned away.
narrow: true
shapes: [edit]
mentions: [" is None:| is not None:"]
rule:
  kind: if_statement
  not: {follows: {kind: comment}}
  any:
    # The reads come after a guard that leaves.
    - all:
        - has: {field: condition, pattern: $VALUE is None}
        - not: {has: {field: alternative, regex: .}}
        - has: {field: consequence, has: {nthChild: {position: 1, reverse: true}, regex: ^(return|raise|continue)\b}}
        - inside: {kind: block, pattern: $BLOCK}
    # The reads are inside the guard.
    - all:
        - has: {field: condition, pattern: $VALUE is not None}
        - has: {field: consequence, pattern: $BODY}
        - not: {has: {kind: comment}}
        - pattern: $GUARD
constraints:
  VALUE: {regex: '^[\w.]+$'}
let:
  value: (?<![\w.]){{ VALUE | literally }}
  guarded: "{{ BODY or BLOCK.partition(MATCH)[2].lstrip() }}"
  head: "{{ BLOCK.partition(MATCH)[0] }}"
  # An attribute or a key, which gives the variable its name.
  read: >-
    {{ guarded.split('\n')[0] | findall(value ~ '(?:\\._?[a-z]\\w+\\b(?!\\()|\\[.[a-z_]+.\\])') | first | default('') }}
  reads: (?<![\w.]){{ read | literally }}(?!\w)
  local: "{{ read | findall('[a-z]\\\\w*') | last | default('') }}"
  shorter: "{{ guarded | sub(reads, local) if read }}"
where:
  # Only a read that is repeated earns a variable.
  - read and guarded | findall(reads) | length > 1 and guarded.count('\n') < 15
  # The first read always runs.
  - guarded.split('\n')[0].partition(read)[0] is not matching('\\b(and|or|lambda|hasattr|isinstance)\\b|#')
  - guarded.split('\n')[0] is not matching('.\\bif\\b') and MATCH is not matching('(?i)assert|happen|pragma')
  # Nothing can change it between the reads.
  - shorter is not matching(value ~ '(\\b(?![.\\[])|\\.\\w+\\()|\\b(await|yield|del|def)\\b')
  - guarded is not matching(reads ~ ' \\S?= ') and ('.' not in VALUE or shorter is not matching('\\bself\\.\\w+\\('))
  # A message that names it would be rewritten too.
  - guarded | findall('".*?"|\'.*?\'') | join is not matching('(?<!{)' ~ reads)
  # The name is free, and is not merely given a second one.
  - function is not matching('(?<![\\w.])' ~ local ~ '\\b(?![=\'"])') and file is not matching('(import|def) ' ~ local ~ '\\b')
  - local is not matching('^(id|type|len|min|max|list|dict|set|str|int|dir|next|hash|input|format|range|filter|class|from)$')
  - shorter is not matching('^\\w+ = ' ~ local ~ '\\n')
bug:
  BLOCK: |
    {{ head }}{{ (local ~ ' = ' ~ read) | here }}
    {{ BLOCK.removeprefix(head).removesuffix(guarded) }}{{ shorter }}
  GUARD: |
    {{ (local ~ ' = ' ~ read) | here }}
    if {{ VALUE }} is not None:
        {{ shorter }}
    {{ MATCH | findall('(?ms)^el(?:se|if)\\b.*') | join }}
twin:
  BLOCK: |
    {{ BLOCK.removesuffix(guarded) }}{{ local }} = {{ read }}
    {{ shorter }}
  BODY: |
    {{ local }} = {{ read }}
    {{ shorter }}
examples:
  match:
    - |
      def address_of(user):
          if user is None:
              raise ValueError("no user")
          if "@" not in user.email:
              raise ValueError(user.email)
          return user.email.lower()
    - |
      def prepare(request, proxy=None):
          if proxy is not None:
              log.debug("going through %s", proxy["host"])
              request.route(proxy["host"])
          else:
              request.route(None)
          return request
  skip:
    - |
      def address_of(user):
          if user is None:
              raise ValueError("no user")
          return user.email.lower()
    - |
      def measure(stream, marks):
          if stream is not None:
              marks.append(stream.position)
              stream.skip_spaces()
              marks.append(stream.position)
    - |
      def spider_of(crawler):
          if crawler is not None:
              if crawler.spider is None:
                  raise ValueError("crawler.spider is not set")
