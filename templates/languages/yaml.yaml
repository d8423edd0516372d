extensions:
  .yaml: {language: yaml, grammar: yaml}
  .yml: {language: yaml, grammar: yaml}
comment: "#"
function:
  kind: block_mapping_pair
  has: {field: key, pattern: $NAME}
strings: {kind: block_scalar}
