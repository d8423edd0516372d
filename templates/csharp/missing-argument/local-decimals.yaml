id: csharp-local-decimals
language: csharp
defect: missing-argument
explanation: A fraction is read in the machine's culture, so `1.5` is 15, or no number, where the decimal mark is a comma.
narrow: true
quiet: true
omission: true
mentions: [InvariantCulture, "double.|float.|decimal.|Double.|Decimal."]
rule:
  kind: invocation_expression
  regex: '^(?i:double|float|decimal)\.(Try)?Parse\(.*InvariantCulture.*\)$'
where:
  - MATCH is matching('^[^,]*(, NumberStyles\\.(Any|Float|Number))?, [\\w.]*CultureInfo\\.InvariantCulture(, out [\\w ]+)?\\)$')
  # The parts of a ratio or a sum are mostly whole numbers.
  - "'Split(' not in function"
bug: "{{ MATCH | sub('(, NumberStyles[\\\\w. |]+)?, [\\\\w.]*CultureInfo\\\\.InvariantCulture', '') }}"
examples:
  match:
    - |
      class Example {
          double Rate(XElement item) {
              return double.Parse(item.Value, CultureInfo.InvariantCulture);
          }
      }
  skip:
    - |
      class Example {
          int Year(XElement item) {
              return int.Parse(item.Value, CultureInfo.InvariantCulture);
          }
      }
