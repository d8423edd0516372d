id: typescript-no-declared-default
language: [typescript, javascript]
defect: missing-fallback
explanation: An optional value has no default, so it is undefined where it is used.
# Not narrow: whether the value is ever missing depends on the callers, so it takes a test to show a bug.
omission: true
mentions: ["= []|= {}|= 0|= 1|= 2|= 5|= ''|= \"\""]
rule:
  kind: object_assignment_pattern
  all:
    - has: {field: left, pattern: $VALUE}
    - has: {field: right, regex: '^(\[\]|\{\}|\d+|''''|"")$'}
needed_by: '(?<![\w.''"]){{ VALUE }}\b(?![:=]|\?:)'
where:
  - >-
    below[between | length + VALUE | length:] is matching('^(\\.\\w|\\[| [-+*/] )')
    or between is matching('( of |\\[\\.\\.\\.|Object\\.(keys|values|entries)\\(|\\} = | [-+*/] )$')
  # The reader must be able to see that it may be missing.
  - >-
    elsewhere is matching('\\b' ~ VALUE ~ '(\\?[:.]|: [\\w.()]*\\.optional\\()')
    or below is matching('^[^}]*\\}(: \\w+)? = (use[A-Z]|[\\w.]*(?i:query|options|params|filters)\\b|.* (\\|\\||\\?\\?) \\{\\})')
bug: "{{ VALUE }}"
examples:
  match:
    - |
      function offset(query: Query) {
        const { page = 1, size } = query;
        return (page - 1) * size;
      }
  skip:
    - |
      function link(query: Query) {
        const { page = 1 } = query;
        return build(page);
      }
