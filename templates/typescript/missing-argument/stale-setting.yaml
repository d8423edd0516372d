id: typescript-stale-setting
language: [typescript, javascript]
defect: missing-argument
explanation: The hook reads a setting that is not among its dependencies, so it keeps the old one when the user changes that.
narrow: true
quiet: true
omission: true
mentions: ["useMemo(|useEffect(", "ocale]|ocale,|anguage]|anguage,|heme]|heme,|one]|imezone,|isMobile]|isMobile,|isDark"]
rule:
  regex: '^(locale|dateLocale|language|i18n\.language|theme|resolvedTheme|isDark\w*|time[zZ]one|isMobile)$'
  inside:
    kind: array
    pattern: $LIST
    # In a long list, something else soon changes.
    not: {has: {nthChild: 6}}
    inside:
      kind: arguments
      has: {nthChild: 1, kind: arrow_function, pattern: $WORK}
      inside: {has: {field: function, regex: '^(React\.)?use(Memo|Effect)$', pattern: $HOOK}}
where:
  - WORK is matching('(?<![\\w.])' ~ MATCH | literally ~ '\\b(?!:)')
  # Nothing else in the list follows the same setting.
  - MATCH is not matching('(?i)locale|language') or LIST | findall('(?i)\\bt\\b|locale|language|translate|format|label') | length == 1
  - above is not matching('\\b(' ~ LIST | findall('\\w+') | join('|') ~ ') = \\w+\\(.*\\b' ~ MATCH | literally ~ '\\b')
  # The language visibly shapes the result.
  - MATCH is not matching('(?i)locale|language') or 'Effect' in HOOK or WORK is matching('(?i)format|toLocale|Intl\\.|localeCompare|label|highlight')
bug:
  LIST: "{{ LIST | remove(MATCH) }}"
examples:
  match:
    - |
      function useDueLabel(due: Date) {
        const { locale } = useSettings();
        return useMemo(() => due.toLocaleDateString(locale), [due, locale]);
      }
  skip:
    - |
      function useDueLabel(note: Note) {
        const { t, locale } = useTranslation();
        return useMemo(() => t("Due") + note.due.toLocaleString(locale), [note, locale, t]);
      }
    - |
      function useRange(locale: string) {
        return useMemo(() => lastDay(locale), [locale]);
      }
    - |
      function useNames(locale: string) {
        const names = useCountries(locale);
        return useMemo(() => format(names, locale), [names, locale]);
      }
