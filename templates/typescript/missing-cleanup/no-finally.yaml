id: typescript-no-finally
language: [typescript, javascript]
defect: missing-cleanup
explanation: The clean-up is not in a `finally`, so an error on the way leaves the resource open.
narrow: true
shapes: [addition, commit]
mentions: [finally, close|Close|release|unlock|clearInterval|dispose|destroy|.end(|rm(|rmSync(|unlink]
rule:
  pattern: try { $$$BODY } finally { $CLEANUP }
  has: {field: body, has: {nthChild: {position: 1, reverse: true}, pattern: $LAST}}
  follows: {pattern: $OPENING}
constraints:
  CLEANUP: {regex: '^(await )?([\w.#]+\.)?(close|release|releaseLock|unlock|clearInterval|dispose|destroy|end|rm|unlink)(Sync)?\(.*\);?$'}
let:
  value: "{{ LAST | sub('^return |;$', '') if LAST is matching('^return ') else '' }}"
  resource: "{{ OPENING | findall('^(?:const (\\\\w+) = |await ([\\\\w.#]+)\\\\.(?:acquire|lock)\\\\()') | first | default([]) | join }}"
where:
  # The diff must show both the opening and something that can fail after it.
  - resource and resource in CLEANUP and BODY is matching('\\b(await|throw)\\b|Sync\\(')
  - LAST is not matching('^(//|/\\*|throw\\b|return;?$|while \\(true|for \\(;;)') and (value or LAST is not naming('return'))
  - "'(' not in value or function is not naming('result')"
  # `for await` closes what it reads from.
  - BODY is not matching(' of ' ~ resource)
  - function is not matching('(?i)finally[^{]*\\n|//.*(always|ensure|even if)')
# Reviewers point at the step that can fail as often as at the clean-up, so the place runs from one to the other.
bug: |
  {% set head = BODY | upto(LAST) | sub('(\\b(await|throw|return)\\b|Sync\\()', '\\1' | here, 1) %}
  {% if '(' in value %}
  {{ head }}const result = {{ value | here }}{{ semi }}
  {{ CLEANUP | here }}
  return result{{ semi }}
  {% elif value %}
  {{ head }}{{ CLEANUP | here }}
  {{ LAST }}
  {% else %}
  {{ head }}{{ LAST | here }}
  {{ CLEANUP | here }}
  {% endif %}
examples:
  match:
    - |
      async function readHeader(path: string) {
        const handle = await open(path);
        try {
          const { buffer } = await handle.read();
          return parseHeader(buffer);
        } finally {
          await handle.close();
        }
      }
  skip:
    - |
      function finish(span: Span) {
        const timer = span.timer();
        try {
          span.done = true;
        } finally {
          timer.end();
        }
      }
