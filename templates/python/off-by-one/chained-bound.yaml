id: python-chained-bound
language: python
defect: off-by-one
explanation: Joining the two comparisons moved the upper bound by one, so the last value falls on the wrong side.
narrow: true
shapes: [edit]
mentions: [" <= "]
rule:
  kind: if_statement
  has:
    field: condition
    pattern: $TEST
    regex: '^(not )?\(?(0x[\da-fA-F]+|\d+) <= [\w.]+ <=? (0x[\da-fA-F]+|\d+|len\([\w.]+\))\)?$'
let:
  words: "{{ TEST | sub('^not |\\\\((?=\\\\d)|(?<=\\\\d)\\\\)$|(?<=\\\\))\\\\)$', '') }}"
  low: "{{ words.split()[0] }}"
  value: "{{ words.split()[2] }}"
  sign: "{{ words.split()[3] }}"
  high: "{{ words.split()[4] }}"
where:
  # A bound of 1 is mostly that of a fraction, where the edge hardly matters.
  - high != '1'
before:
  TEST: |
    {% if TEST.startswith('not ') %}
    {{ value }} < {{ low }} or {{ value }} {{ '>' if sign == '<=' else '>=' }} {{ high }}
    {% else %}
    {{ value }} >= {{ low }} and {{ value }} {{ sign }} {{ high }}
    {% endif %}
bug:
  TEST: "{{ TEST.replace(value ~ ' ' ~ sign ~ ' ' ~ high, value ~ (' < ' if sign == '<=' else ' <= ') ~ high) }}"
examples:
  match:
    - |
      def check_month(month):
          if not 1 <= month <= 12:
              raise ValueError(month)
  skip:
    - |
      def check_share(share):
          if not 0 <= share <= 1:
              raise ValueError(share)
