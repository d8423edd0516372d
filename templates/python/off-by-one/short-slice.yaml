id: python-short-slice
language: python
defect: off-by-one
explanation: The slice treats its end as inclusive, so each piece lacks its last element.
narrow: true
shapes: [addition, commit]
mentions: ["size]|len]|length]|limit]|count]|width]|page]|SIZE]", "+"]
rule:
  kind: slice
  regex: '^[\w.]+ ?: ?[\w.]+ ?\+ ?[\w.]*(?i:size|len|length|limit|count|width|page)$'
  all:
    - has: {nthChild: 1, pattern: $START}
    - has: {nthChild: 2, pattern: $START + $SIZE}
where:
  # A comparison or an error message may look at less than the whole piece.
  - below.split('\n')[0] is not matching('^\\] [=!]= ') and above.split('\n')[-1] is not matching('raise |log')
bug: "{{ MATCH }}{{ ' - 1' if ' + ' in MATCH else '-1' }}"
examples:
  match:
    - |
      def page(items, number, size):
          start = number * size
          return items[start:start + size]
  skip:
    - |
      def window(items, start, end):
          return items[start:end + 1]
