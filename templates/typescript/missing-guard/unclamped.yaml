id: typescript-unclamped
language: [typescript, javascript]
defect: missing-guard
explanation: A step or a margin is not kept in range, so at the first or last item it goes past the end.
narrow: true
quiet: true
omission: true
mentions: ["Math.max(0,|- 1, 0)|length - 1)", "Math.max(|Math.min(", " - "]
rule:
  any:
    - pattern: Math.max(0, $VALUE)
    - pattern: Math.max($VALUE, 0)
    - pattern: Math.min($VALUE, $LAST)
    - pattern: Math.min($LAST, $VALUE)
constraints:
  LAST: {regex: '^[\w.]+\.length - 1$'}
where:
  - >-
    VALUE is matching('^[\\w.]+ \\+ 1$') if LAST else
    VALUE is matching('(?i)^[\\w.]*(index|idx|prev|page|volume) - [\\d.]+$')
    or VALUE is matching('^[\\w.\\[\\]]+ - [\\w.]+$') and above is matching('(\\.slice\\(\\s*|const \\w*[sS]tart\\w* = )$')
  - function is not matching('(?i)//.*(clamp|negative|bound)|\\.substring\\(') and below is not matching('^ [*/]')
  # The value is checked already, or the button for a step is disabled at the end.
  - above is not matching(VALUE.split(' ')[0] | literally ~ ' (>|<|===|!==) ')
  - VALUE is not matching(' [-+] 1$') or name is not matching('(?i)prev|next|back') or 'disabled=' not in file
bug: "{{ VALUE }}"
examples:
  match:
    - |
      function previous(index: number) {
        select(Math.max(0, index - 1));
      }
    - |
      function next(index: number, items: Item[]) {
        select(items[Math.min(index + 1, items.length - 1)]);
      }
  skip:
    - |
      function wait(start: number, now: number) {
        setTimeout(run, Math.max(0, start - now));
      }
    - |
      function Pager({ page }: Props) {
        const previous = () => go(Math.max(0, page - 1));
        return html`<button disabled=${!page} onclick=${previous} />`;
      }
