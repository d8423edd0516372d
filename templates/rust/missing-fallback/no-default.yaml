id: rust-no-default
language: rust
defect: missing-fallback
explanation: With no default, a lookup that finds nothing panics.
narrow: true
omission: true
mentions: [.unwrap_or]
rule:
  kind: call_expression
  regex: ^.*$
  any: [{pattern: $LOOKUP.unwrap_or($DEFAULT)}, {pattern: $LOOKUP.unwrap_or_default()}]
constraints:
  # Calls that every reader knows to give nothing on ordinary input.
  LOOKUP: {regex: '[.:](get|first|last|next|pop|r?find|position|checked_\w+|strip_\w+fix|var|parse::<\w+>|max|min)\([^()]*\)(\.(copied|cloned)\(\))?$'}
  DEFAULT: {regex: '^&?[\w."]+(\(\))?$'}
bug: "{{ LOOKUP }}.unwrap()"
examples:
  match:
    - |
      fn stock(&self, name: &str) -> u32 {
          self.counts.get(name).copied().unwrap_or(0)
      }
  skip:
    - |
      fn limit(&self) -> u32 {
          self.limit.unwrap_or(10)
      }
