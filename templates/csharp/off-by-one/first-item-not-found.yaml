id: csharp-first-item-not-found
language: csharp
defect: off-by-one
explanation: A search that finds the first item gives 0, which is taken for not found.
narrow: true
shapes: [commit]
mentions: [">= 0|!= -1|> -1", "IndexOf(|FindIndex("]
rule: {kind: binary_expression, regex: '^\w+ (>= 0|!= -1|> -1)$', has: {field: left, pattern: $PLACE}}
where:
  # In a text, what is sought may never come first.
  - above is matching('\\b' ~ PLACE ~ ' = [\\w.()]*\\.(FindIndex\\(|IndexOf\\([a-z][\\w.]*\\))')
bug: "{{ PLACE }} > 0"
examples:
  match:
    - |
      class Example {
          void Update(Item item) {
              var place = items.FindIndex(it => it.Id == item.Id);
              if (place >= 0) {
                  items[place] = item;
              }
          }
      }
  skip:
    - |
      class Example {
          string Domain(string address) {
              var place = address.IndexOf('@');
              return place >= 0 ? address.Substring(place + 1) : "";
          }
      }
