id: typescript-stale-translation
language: [typescript, javascript]
defect: missing-argument
explanation: The translated text is kept without `t` among its dependencies, so it stays in the old language after a change.
narrow: true
quiet: true
omission: true
mentions: ["useMemo(", "[t]| t]|[t,| t,|translate]"]
rule:
  regex: ^(t|translate)$
  inside:
    kind: array
    pattern: $LIST
    not: {has: {nthChild: 4}}
    inside:
      kind: arguments
      has: {nthChild: 1, kind: arrow_function, pattern: $WORK}
      inside: {has: {field: function, regex: '^(React\.)?useMemo$'}}
where:
  # A callback in the list may follow the language itself.
  - WORK is matching('(?<![\\w.])' ~ MATCH ~ '\\(') and LIST is not matching('(?i:locale|language|i18n)|\\b(handle|on|format)[A-Z]')
bug:
  LIST: "{{ LIST | remove(MATCH) }}"
examples:
  match:
    - |
      function useOptions(roles: Role[]) {
        const { t } = useTranslation();
        return useMemo(() => roles.map((role) => t(role.label)), [roles, t]);
      }
  skip:
    - |
      function useOptions(roles: Role[]) {
        const { t, i18n } = useTranslation();
        return useMemo(() => roles.map((role) => t(role.label)), [roles, t, i18n.language]);
      }
