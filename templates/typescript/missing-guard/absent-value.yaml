id: typescript-absent-value
language: [typescript, javascript]
defect: missing-guard
explanation: The value may be missing or empty, and is used with no check.
narrow: true
omission: true
mentions: ["if (!|null)|undefined)|length === 0|=== -1"]
rule:
  kind: if_statement
  all:
    - has:
        field: condition
        has:
          pattern: $TEST
          any:
            - pattern: "!$LIST.length"
            - pattern: $LIST.length === 0
            - pattern: $INDEX === -1
            - pattern: "!$VALUE"
            - pattern: $VALUE == null
            - pattern: $VALUE === null
            - pattern: $VALUE === undefined
    - has: {field: consequence, pattern: $BODY}
    - not: {has: {kind: else_clause}}
constraints:
  VALUE: {regex: '^[\w.]+$'}
needed_by: >-
  {% if LIST %}(?<![\w.]){{ LIST | literally }}\[[^\]]*(0|- 1)\]\.\w|/ {{ LIST | literally }}\.length
  {%- elif INDEX %}\.splice\({{ INDEX | literally }}\b|\w\[{{ INDEX | literally }}\]( =|\.)
  {%- else %}(?<![\w.'"]){{ VALUE | literally }}\b(?![:=]){% endif %}
let:
  value: '(?<![\w.]){{ VALUE | literally }}'
  use: "{{ between.rpartition('\n')[2] }}{{ below[between | length:].partition('\n')[0] }}"
where:
  - BODY is leaving and between | length < rest | length
  - >-
    not VALUE or use is matching(value ~ '(\\.\\w|[\\[(])| of ' ~ value ~ '\\)|\\} = ' ~ value ~ '\\b')
    and use is not matching(value ~ '( &&| \\? |\\?\\.)|//')
  # It comes from a database, the browser's storage or a request, so no caller can promise that it is there.
  - >-
    not VALUE
    or above is matching(value ~ '(: [^=\\n]+)? = (await .*\\.find(One|Unique|First|By\\w+)|.*Storage\\.getItem|.*([hH]eaders|[pP]arams)\\.get)\\(')
    or above is matching('\\{ data' ~ ('' if VALUE == 'data' else ': ' ~ VALUE | literally) ~ '\\b.*\\} = use')
  - between is not matching('\\btry \\{')
  # One error in place of another changes little.
  - BODY is not matching('throw (new )?(Type)?Error\\(')
  # It is read above with no check.
  - not VALUE or above is not matching(value ~ '\\.\\w')
bug: ""
examples:
  match:
    - |
      async function rename(id: string, name: string) {
        const user = await User.findByPk(id);
        if (!user) {
          return;
        }
        user.name = name;
      }
    - |
      function drop(items: string[], item: string) {
        const index = items.indexOf(item);
        if (index === -1) return;
        items.splice(index, 1);
      }
  skip:
    - |
      function rename(user: User, name: string) {
        if (!user) {
          return;
        }
        user.name = name;
      }
    - |
      function size(doc: Doc) {
        const last = doc.lastChild;
        if (!last) return 0;
        return last.size;
      }
      function kind(doc: Doc) {
        const last = doc.lastChild;
        if (!last) return "";
        return last.kind;
      }
    - |
      async function greet() {
        const user = await db.findOne("user");
        if (!user) {
          throw new Error("no user");
        }
        say(user.name);
      }
    - |
      function mime(codec: string) {
        const probe = PROBES.find((it) => it.codec === codec);
        if (!probe) return "";
        return probe.mime;
      }
    - |
      function archive(stores: Stores, activeId: string) {
        const page = stores.pages.get(activeId);
        if (!page) return;
        page.archive();
      }
