comment: //
function:
  kind: function_item
  has: {field: name, pattern: $NAME}
  # Unit tests stand in the file that they test.
  not: {any: [&tests {follows: {regex: '^#\[(cfg\((all\()?test\b|(\w+::)?(test|bench)\b)', stopBy: {not: {kind: attribute_item}}}}, {inside: {stopBy: end, all: [*tests]}}]}
leaders: [attribute_item]
kept: ^(main|new|default|drop|fmt)$
strings:
  any: [{kind: string_literal}, {kind: raw_string_literal}]
imports: {kind: use_declaration, inside: {kind: source_file}}
grammar_has_gaps: true
variables:
  any:
    kind: identifier
    not: {inside: {any: [{kind: scoped_identifier}, {kind: macro_invocation}]}}
  binding:
    kind: identifier
    regex: ^[a-z]
    any:
      - inside: {field: pattern, any: [{kind: let_declaration}, {kind: for_expression}]}
      - inside:
          any: [{kind: tuple_pattern}, {kind: tuple_struct_pattern}]
          inside: {kind: let_declaration, field: pattern}
  scopes: [block, for_expression]
  fixed:
    any:
      - kind: parameters
      - kind: line_comment
      - kind: block_comment
      # A macro's arguments are not parsed, and its format string can name a local.
      - kind: token_tree
      - kind: shorthand_field_initializer
      - kind: shorthand_field_identifier
  # Most projects deny warnings.
  must_be_read:
    kind: identifier
    regex: ^[a-z]
    inside: {kind: let_declaration, field: pattern}
build_failure: error\[E\d+\]|could not compile
