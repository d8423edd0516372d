comment: //
function:
  any: [{kind: method_declaration}, {kind: constructor_declaration}]
  all:
    - has: {field: name, pattern: $NAME}
    - has: {field: body, regex: .}
# A constructor has its class's name.
kept: ^([A-Z]|main$)
contexts: ["class C {\n@}"]
strings: {kind: string_literal}
imports: {kind: import_declaration}
grammar_has_gaps: true
variables:
  any:
    kind: identifier
    not:
      any:
        - inside: {kind: field_access, field: field}
        - inside: {field: name, any: [{kind: method_invocation}, {kind: method_declaration}]}
        - follows: {regex: '^::$'}
  binding:
    kind: identifier
    inside:
      field: name
      any:
        - {kind: variable_declarator, inside: {kind: local_variable_declaration}}
        - kind: enhanced_for_statement
        - kind: catch_formal_parameter
        - kind: resource
        - kind: formal_parameter
  scopes:
    - block
    - constructor_body
    - switch_block
    - for_statement
    - enhanced_for_statement
    - catch_clause
    - try_with_resources_statement
    - lambda_expression
    - method_declaration
    - constructor_declaration
  fixed:
    any:
      - kind: formal_parameters
      - kind: line_comment
      - kind: block_comment
      # In an anonymous class, a name may be that of an inherited field.
      - {kind: class_body, inside: {kind: object_creation_expression}}
  reserved: [record]
build_failure: 'COMPILATION ERROR|Compilation failed|\.java:\d+: error:'
