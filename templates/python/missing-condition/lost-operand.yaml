id: python-lost-operand
language: python
defect: missing-condition
explanation: One part of the condition is missing. A value that was meant for it goes unused, or the same condition has it elsewhere in the change.
omission: true
mentions: [" and | or "]
rule:
  not: {any: [{kind: boolean_operator}, {regex: '^(and|or)$|\n|^#'}]}
  inside:
    kind: boolean_operator
    pattern: $BOTH
    inside:
      stopBy: {not: {kind: boolean_operator}}
      any: [{kind: if_statement}, {kind: elif_clause}, {kind: while_statement}, {kind: if_clause}]
where:
  - unused or (BOTH in elsewhere and MATCH is matching(' (==|!=|in) ["\'(\\[]?[A-Za-z]|\\.(is|has|can)_'))
  - MATCH is not matching('isinstance|hasattr|^len\\(| > 0$')
  # A test that the value is there at all is no condition by itself.
  - (BOTH | remove(MATCH)) is not matching('^(not |!)?[\\w.]+( (is|[=!]==?) (not )?(None|nil|null))?$') or (BOTH | remove(MATCH) | findall('[a-zA-Z_]\\w+') | reject('in', ['not', 'is', 'None', 'nil', 'null']) | select('in', MATCH) | list) == []
  # A condition that only decides what is logged.
  - below is not matching('^.*:\\n( +)[\\w.]*log\\w*\\.(debug|info)\\(.*(\\n(?!\\1)|$)')
bug:
  BOTH: "{{ BOTH | remove(MATCH) }}"
examples:
  match:
    - |
      def visible(posts, with_drafts):
          return [post for post in posts if post.published or with_drafts]
  skip:
    - |
      def visible(posts):
          return [post for post in posts if post.published or post.pinned]
    - |
      def finish(job, verbose):
          if job.failed() or verbose:
              log.debug(job.name)
          job.close()
    - |
      def seek(player, offset):
          if offset > 0 and player.can_seek:
              player.rewind()
