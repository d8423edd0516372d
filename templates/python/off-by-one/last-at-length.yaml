id: python-last-at-length
language: python
defect: off-by-one
explanation: The last element is read at the length, which is one past the end.
narrow: true
shapes: [addition, commit]
mentions: [") - 1]|)-1]", "[len("]
rule:
  pattern: $ITEMS[len($ITEMS) - 1]
  # A mapping may well take a new key that equals its length.
  not: {inside: {kind: assignment, field: left}}
bug: "{{ ITEMS }}[len({{ ITEMS }})]"
examples:
  match:
    - |
      def newest(entries):
          if not entries:
              return None
          return entries[len(entries) - 1]
  skip:
    - |
      def number(names, name):
          names[len(names) - 1] = name
