also: [javascript]
comment: //
function:
  any:
    - any: [{kind: function_declaration}, {kind: generator_function_declaration}, {kind: method_definition}]
      has: {field: name, pattern: $NAME}
    - any: [{kind: variable_declarator}, {kind: public_field_definition}]
      all:
        - has: {field: value, any: &values [{kind: arrow_function}, {kind: function_expression}]}
        - has: {field: name, pattern: $NAME}
    # React's hooks, in a component that is too long to be shown.
    - kind: variable_declarator
      all:
        - has: {field: value, kind: call_expression, has: {field: function, regex: '^(React\.)?use(Callback|Memo)$'}}
        - has: {field: name, kind: identifier, pattern: $NAME}
    - kind: call_expression
      inside: {kind: expression_statement}
      has: {field: function, regex: '^(React\.)?use(Layout)?Effect$', pattern: $NAME}
    # A route's or an event's handler.
    - kind: call_expression
      inside: {kind: expression_statement}
      all:
        - has: {field: function, has: {field: property, regex: '^(get|post|put|patch|delete|on)$', pattern: $NAME}}
        - has: {field: arguments, regex: '^\(\s*["''`]', has: {nthChild: {position: 1, reverse: true}, any: *values}}
    - kind: pair
      all:
        - has: {field: value, any: *values}
        - has: {field: key, kind: property_identifier, pattern: $NAME}
    - kind: assignment_expression
      inside: {kind: expression_statement}
      all:
        - has: {field: right, any: *values}
        - has: {field: left, kind: member_expression, has: {field: property, pattern: $NAME}}
wrappers: [lexical_declaration, variable_declaration, expression_statement, export_statement]
leaders: [decorator]
kept: ^(constructor|exports|render)$|use(Layout)?Effect$
contexts: ["@", "class C {\n@}", "({\n@})"]
strings: {kind: template_string}
imports:
  inside: {kind: program}
  any:
    - kind: import_statement
      has: {kind: import_clause, pattern: $NAME}
    - kind: import_statement
    - any: [{kind: lexical_declaration}, {kind: variable_declaration}]
      has:
        kind: variable_declarator
        all: [{has: {field: value, regex: '^require\('}}, {has: {field: name, pattern: $NAME}}]
grammar_has_gaps: true
variables:
  any:
    any: [{kind: identifier}, {kind: shorthand_property_identifier}, {kind: shorthand_property_identifier_pattern}]
  binding:
    all:
      - any:
          - kind: shorthand_property_identifier_pattern
          - kind: identifier
            any:
              - inside: {kind: variable_declarator, field: name}
              - inside: {kind: catch_clause, field: parameter}
              - inside: {kind: for_in_statement, field: left, regex: '^for\s*(await\s*)?\((const|let)\b'}
              - inside: {any: [{kind: array_pattern}, {kind: rest_pattern}]}
              - inside: {kind: assignment_pattern, field: left}
              - inside: {kind: required_parameter, field: pattern}
      # A pattern that is assigned to declares nothing.
      - not: {inside: {kind: assignment_expression, field: left, stopBy: {kind: statement_block}}}
      # The function's own name and its parameters are not locals.
      - inside: {kind: statement_block, stopBy: end}
  scopes:
    - statement_block
    - for_statement
    - for_in_statement
    - catch_clause
    - switch_body
    - arrow_function
    - function_expression
    - function_declaration
    - method_definition
  fixed:
    any:
      - kind: formal_parameters
      - kind: shorthand_property_identifier
      - kind: shorthand_property_identifier_pattern
      - kind: comment
      # A JSX tag, which the plain TypeScript grammar has no kind for.
      - {kind: identifier, follows: {regex: '^</?$'}, inside: {regex: '^<'}}
  dynamic: \b(eval|with)\s*\(
  # Most projects set noUnusedLocals, or lint for it.
  must_be_read:
    kind: identifier
    inside: {kind: variable_declarator, field: name, inside: {kind: statement_block, stopBy: end}}
build_failure: \berror TS\d+|\bSyntaxError\b(?!.*JSON)|\bReferenceError\b|Transform failed
