comment: //
function:
  any: [{kind: method_declaration}, {kind: constructor_declaration}]
  all:
    - has: {field: name, pattern: $NAME}
    - has: {field: body, regex: .}
  # Which of its lines are compiled cannot be told from here.
  not: {regex: '(?m)^\s*#'}
kept: ^(Main|Dispose)$
contexts: ["class C {\n@}"]
strings:
  any: [{kind: verbatim_string_literal}, {kind: raw_string_literal}, {kind: interpolated_string_expression}]
imports: {kind: using_directive}
grammar_has_gaps: true
variables:
  any:
    kind: identifier
    not:
      any:
        - inside:
            field: name
            any:
              - kind: member_access_expression
              - kind: member_binding_expression
              - kind: qualified_name
              - kind: argument
              - kind: method_declaration
        - inside: {field: type, regex: .}
  binding:
    kind: identifier
    not: {regex: ^_$}
    any:
      - inside:
          field: name
          any:
            - kind: variable_declarator
            - kind: catch_declaration
            - kind: declaration_expression
            - kind: declaration_pattern
            - kind: parameter
      - inside: {kind: foreach_statement, field: left}
  scopes:
    - block
    - switch_body
    - for_statement
    - foreach_statement
    - catch_clause
    - using_statement
    - lambda_expression
    - local_function_statement
    - method_declaration
    - constructor_declaration
  fixed:
    any:
      - kind: parameter_list
      - kind: comment
      # These take their members' names from the variables.
      - kind: anonymous_object_creation_expression
      - kind: tuple_expression
      - kind: initializer_expression
      - {kind: invocation_expression, regex: ^nameof}
  reserved: [params, event, record]
build_failure: \berror CS\d+
