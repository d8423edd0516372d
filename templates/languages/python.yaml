comment: "#"
function:
  kind: function_definition
  has: {field: name, pattern: $NAME}
wrappers: [decorated_definition]
kept: ^__(init|new|post_init)__$
negation: "not "
opposites: {is: is not, in: not in}
strings: {kind: string}
imports:
  inside: {kind: module}
  any:
    - {pattern: import $NAME, not: {regex: '[.]'}}
    - pattern: from $_ import $NAME
    - kind: import_statement
    - kind: import_from_statement
invalid:
  any: [{kind: print_statement}, {kind: exec_statement}]
variables:
  any:
    kind: identifier
    not:
      any:
        - inside: {kind: attribute, field: attribute}
        - inside: {kind: keyword_argument, field: name}
  binding:
    kind: identifier
    any:
      - inside: {field: left, any: [{kind: assignment}, {kind: for_statement}, {kind: for_in_clause}]}
      - inside: {any: [{kind: pattern_list}, {kind: tuple_pattern}, {kind: list_pattern}, {kind: as_pattern_target}]}
      - inside: {field: name, any: [{kind: named_expression}, {kind: default_parameter}, {kind: typed_default_parameter}]}
      - inside: {any: [{kind: parameters}, {kind: typed_parameter}]}
  scopes:
    [function_definition, lambda, list_comprehension, set_comprehension, dictionary_comprehension, generator_expression]
  hoisted: true
  fixed:
    any:
      - kind: parameters
      - kind: lambda_parameters
      - kind: decorator
      - kind: global_statement
      - kind: nonlocal_statement
      - kind: import_statement
      - kind: import_from_statement
      - kind: class_definition
      - kind: case_pattern
      - kind: comment
      - {kind: interpolation, regex: '= *[}!:]'}
      # In `[x for x in x]`, the last is not the comprehension's own.
      - all:
          - {kind: identifier, pattern: $OUTER}
          - inside: {kind: for_in_clause, field: right, stopBy: end, has: {field: left, stopBy: end, pattern: $OUTER}}
  dynamic: \b(locals|vars|eval|exec|dir|_getframe|currentframe)\(|\.query\(.*@\w
build_failure: ERROR collecting|Failed to import test module|ImportError while|\b(Syntax|Indentation|Name)Error\b
