id: java-first-item-not-found
language: java
defect: off-by-one
explanation: A search that finds the first item gives 0, which is taken for not found.
narrow: true
shapes: [commit]
mentions: [">= 0|!= -1|> -1", "ndexOf|indPosition|indIndex"]
rule: {kind: binary_expression, regex: '^\w+ (>= 0|!= -1|> -1)$', has: {field: left, pattern: $PLACE}}
where:
  # In a text, what is sought may never come first.
  - above is matching('\\b' ~ PLACE ~ ' = [\\w.()]*(\\bindexOf\\w*|\\.find(Position|Index)\\w*)\\((?![\'"A-Z][^.]*\\);)')
  - above is not matching('indexOf\\(.*\'')
bug: "{{ PLACE }} > 0"
examples:
  match:
    - |
      class Example {
          void update(Item item) {
              int place = items.indexOf(item);
              if (place >= 0) {
                  items.set(place, item);
              }
          }
      }
  skip:
    - |
      class Example {
          String domain(String address) {
              int place = address.indexOf('@');
              return place >= 0 ? address.substring(place + 1) : "";
          }
      }
