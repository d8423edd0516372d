comment: "#"
function:
  kind: block_mapping_pair
  # People add one job or one service, so the unit is each of those and not their parent.
  has: {field: key, pattern: $NAME, not: {regex: ^(jobs|services)$}}
kept: ^(steps|with|runs|spec)$
strings: {kind: block_scalar}
