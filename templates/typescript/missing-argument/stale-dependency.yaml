id: typescript-stale-dependency
language: [typescript, javascript]
defect: missing-argument
explanation: The hook reads a value that is not among its dependencies, so it keeps the old one when that changes.
omission: true
mentions: ["useMemo|useCallback|useEffect", "]"]
rule:
  kind: identifier
  inside:
    kind: array
    pattern: $LIST
    inside:
      kind: arguments
      has: {nthChild: 1, kind: arrow_function, pattern: $WORK}
      inside: {has: {field: function, regex: '^(React\.)?use(Memo|Callback|Effect)$'}}
where:
  # The reader must be able to see that it changes: it is state, the result of a query, or a prop that a value is derived from.
  - >-
    above is matching('\\[' ~ MATCH ~ ', set\\w+\\] =\\s+(React\\.)?useState|\\{ data' ~ ('' if MATCH == 'data' else ': ' ~ MATCH) ~ '\\b.*\\} = use')
    or (above is matching('(?s)^[^=]*(= )?\\(\\{[^}]*\\b' ~ MATCH ~ '\\b') and 'useMemo' in above.rpartition(WORK.partition('\n')[0])[0][-30:]
    and MATCH is not matching('^(on|set)[A-Z]|Ref$'))
  - >-
    WORK is matching('(?<![\\w.])' ~ MATCH ~ '\\b(?!:)')
bug:
  LIST: "{{ LIST | remove(MATCH) }}"
examples:
  match:
    - |
      function useVisible(rows: Row[]) {
        const [query, setQuery] = useState("");
        const visible = useMemo(() => rows.filter((row) => row.name.includes(query)), [rows, query]);
        return { visible, setQuery };
      }
  skip:
    - |
      function useClose(store: Store) {
        return useCallback(() => store.close(), [store]);
      }
