id: rust-unwrapped-lookup
language: rust
defect: null-check
explanation: The lookup can find nothing, and `unwrap` then panics where the function should return None.
narrow: true
mentions: ["?", "-> Option<"]
rule:
  kind: let_declaration
  regex: ^.*$
  has: {field: value, all: [{pattern: $TRIED}, {pattern: $LOOKUP?}]}
  not: {inside: {stopBy: end, any: [{kind: closure_expression}, {kind: async_block}]}}
  inside: {stopBy: {kind: function_item}, has: {field: return_type, regex: ^Option<}}
constraints:
  # Calls that every reader knows to give None on ordinary input.
  LOOKUP: {regex: '\.(get(_mut)?|first|last|next(_back)?|pop\w*|peek|r?find|position|checked_\w+|strip_\w+fix|split_once|ok)\([^()]*\)$'}
before:
  TRIED: |
    match {{ LOOKUP }} {
        Some(value) => value,
        None => return None,
    }
bug:
  TRIED: "{{ LOOKUP }}.unwrap()"
examples:
  match:
    - |
      fn price(&self, name: &str) -> Option<u32> {
          let item = self.items.get(name)?;
          Some(item.price)
      }
  skip:
    - |
      fn price(&self, name: &str) -> Result<u32> {
          let item = self.store.get(name)?;
          Ok(item.price)
      }
