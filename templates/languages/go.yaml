comment: //
function:
  any: [{kind: function_declaration}, {kind: method_declaration}]
  has: {field: name, pattern: $NAME}
kept: ^(init|main)$
strings: {kind: raw_string_literal}
imports:
  any:
    - kind: import_spec
      inside: {kind: import_spec_list}
      any:
        - has: {field: name, kind: package_identifier, pattern: $NAME}
        - not: {has: {field: name, regex: .}}
          has: {field: path, pattern: $NAME}
        - regex: ^[_.]
    - kind: import_declaration
      has:
        kind: import_spec
        any:
          - has: {field: name, kind: package_identifier, pattern: $NAME}
          - not: {has: {field: name, regex: .}}
            has: {field: path, pattern: $NAME}
          - regex: ^[_.]
imports_must_be_used: true
grammar_has_gaps: true
variables:
  any:
    kind: identifier
    # The key in `T{key: value}` is a field, unless T is plainly a map.
    not:
      inside:
        kind: literal_element
        inside:
          kind: keyed_element
          field: key
          not: {inside: {inside: {kind: composite_literal, has: {field: type, kind: map_type}}}}
  binding:
    kind: identifier
    not: {regex: ^_$}
    any:
      - &declared
        any:
          - inside: {kind: var_spec}
          - inside:
              kind: expression_list
              any:
                - inside: {kind: type_switch_statement, field: alias}
                - inside:
                    field: left
                    any: [{kind: short_var_declaration}, {kind: range_clause}, {kind: receive_statement}]
                    has: {regex: "^:=$"}
      - inside: {any: [{kind: const_spec}, {kind: parameter_declaration}, {kind: variadic_parameter_declaration}]}
  must_be_read:
    kind: identifier
    not: {regex: ^_$}
    all: [*declared]
  written:
    kind: identifier
    inside:
      kind: expression_list
      inside: {kind: assignment_statement, field: left, has: {field: operator, regex: ^=$}}
  scopes:
    - block
    - if_statement
    - for_statement
    - expression_switch_statement
    - type_switch_statement
    - expression_case
    - type_case
    - default_case
    - communication_case
    - func_literal
    - function_type
    - function_declaration
    - method_declaration
  fixed:
    any:
      - kind: parameter_list
      - kind: comment
      # A local of the same name would hide the type or the package.
      - kind: type_identifier
      - kind: package_identifier
      # gofmt lines these up in columns, or breaks them up once they are too long.
      - {kind: literal_element, inside: {kind: keyed_element, field: key}}
      - {kind: var_declaration, regex: '^var \('}
      - {kind: const_declaration, regex: '^const \('}
      - {kind: func_literal, regex: '^.{70,}$'}
  # gofmt also lines up the comments that end neighbouring lines.
  dynamic: '\S +/[/*].*\n.*\S +/[/*]|\S  +/[/*]'
build_failure: \[(build|setup) failed\]
