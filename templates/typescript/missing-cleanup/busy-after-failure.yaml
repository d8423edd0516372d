id: typescript-busy-after-failure
language: [typescript, javascript]
defect: missing-cleanup
explanation: The busy flag is set back only on success, so one failure leaves it set for good.
narrow: true
shapes: [commit]
mentions: [finally, "false"]
rule:
  kind: try_statement
  all:
    - has: {field: body, pattern: $TRIED, has: {nthChild: {position: 1, reverse: true}, pattern: $LAST}}
    - has: {field: finalizer, has: {field: body, pattern: $FINAL, has: {regex: '^[\w.#]+(\(false\)| = false);?$', pattern: $RESET}}}
    - any: [{has: {field: handler, pattern: $CATCH}}, {not: {has: {field: handler, regex: .}}}]
let:
  result: "{{ LAST if LAST is matching('^return [\\\\w.]+;?$') }}"
  work: "{{ TRIED | unwrap | upto(LAST) | trim if result else TRIED | unwrap }}"
  flag: "{{ RESET | sub('(\\\\(| = )false.*', '') }}"
where:
  - (above ~ TRIED) is matching(flag | literally ~ '(\\(| = )true') and flag not in CATCH and RESET not in TRIED
  # No way to succeed may skip the reset.
  - work is naming('await') and work is not naming('return') and (result or TRIED is not leaving)
  - FINAL is not commented and FINAL | findall('\\n') | length < 5
  - CATCH is not matching('(?i)close|navigate|history\\.|location\\.')
bug: |
  {% if CATCH %}
  try {
      {{ work }}
      {{ FINAL | unwrap | here }}{{ '\n' ~ result if result }}
  } {{ CATCH | here }}
  {% else %}
  {{ work | sub('\\bawait\\b', 'await' | here, 1) }}
  {{ FINAL | unwrap | here }}{{ '\n' ~ result if result }}
  {% endif %}
examples:
  match:
    - |
      async function submit(form: Form) {
        setSaving(true);
        try {
          await save(form);
        } catch (error) {
          report(error);
        } finally {
          setSaving(false);
        }
      }
    - |
      async function refresh(feed: Feed) {
        feed.loading = true;
        try {
          feed.items = await load(feed.url);
          return feed.items;
        } finally {
          feed.loading = false;
        }
      }
  skip:
    - |
      async function submit(form: Form) {
        setSaving(true);
        try {
          return await save(form);
        } finally {
          setSaving(false);
        }
      }
