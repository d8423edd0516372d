id: typescript-no-wrap-around
language: [typescript, javascript]
defect: missing-step
explanation: A step back from the first item gives a negative remainder, not the last item.
narrow: true
quiet: true
omission: true
mentions: [") % ", "- 1 + |ffset + |elta + |irection + |tep + "]
rule:
  pattern: ($STEP + $COUNT) % $COUNT
where:
  - STEP is matching(' - |(?i:delta|direction|step|offset)') and '%' not in STEP
  # Arrow keys and weekdays step back now and then. A loop over all items would fail every time.
  - STEP is not matching('^[ijk] ')
bug: "({{ STEP }}) % {{ COUNT }}"
examples:
  match:
    - |
      function previous(index: number, items: Item[]) {
        return items[(index - 1 + items.length) % items.length];
      }
  skip:
    - |
      function next(index: number, items: Item[]) {
        return items[(index + 1 + items.length) % items.length];
      }
