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
  # Calls that every reader knows to give nothing on ordinary input. Rust makes authors write a default for `next`, `last`
  # and `pop` even where there is always an item, and for a route's parameter, a range, a literal and a path's root.
  LOOKUP:
    regex: '[.:](get|r?find|position|checked_\w+|strip_\w+fix|var|parse::<\w+>)\([^()]*\)(\.(copied|cloned)\(\))?$'
    not: {regex: '^"|match_info|\.\.|strip_prefix\([^"\x27]'}
  DEFAULT: {regex: '^&?[\w."]+(\(\))?$'}
where:
  - above is not matching('\\.(len|is_empty|contains\\w*|starts_with|ends_with)\\(') or '.parse::' in LOOKUP
bug: "{{ LOOKUP }}.unwrap()"
examples:
  match:
    - |
      fn stock(&self, name: &str) -> u32 {
          self.counts.get(name).copied().unwrap_or(0)
      }
  skip:
    - |
      fn ending(name: &str) -> &str {
          name.split('.').last().unwrap_or("jpg")
      }
    - |
      fn token(request: &Request) -> &str {
          request.match_info().get("token").unwrap_or("none")
      }
    - |
      fn kind() -> Mime {
          "text/html".parse::<Mime>().unwrap_or(PLAIN)
      }
    - |
      fn rest(line: &str) -> &str {
          if line.starts_with('#') {
              return line.strip_prefix('#').unwrap_or(line);
          }
          line
      }
    - |
      fn limit(&self) -> u32 {
          self.limit.unwrap_or(10)
      }
