id: sample-long-range
language: python
defect: long-range
narrow: true
mentions: [range(]
rule:
  pattern: range(len($ITEMS))
bug: range(len({{ ITEMS }}) + 1)
twin: range(0, len({{ ITEMS }}))
examples:
  match:
    - |
      def show(rows):
          for i in range(len(rows)):
              print(rows[i])
