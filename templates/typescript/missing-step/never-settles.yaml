id: typescript-never-settles
language: [typescript, javascript]
defect: missing-step
explanation: Nothing listens for the failure, so it never reaches the promise, which does not settle.
narrow: true
quiet: true
omission: true
mentions: [new Promise, 'onerror|"error"|''error''']
rule:
  any:
    - {kind: expression_statement, regex: '^[\w.]+\.(onerror =|(on|once|addEventListener)\(\s*.error.,)'}
    - {pattern: '$CHAIN.on($EVENT, $HANDLER)', has: {field: function, has: {field: object, kind: call_expression}}}
  inside: {stopBy: end, kind: new_expression, regex: '^new Promise', pattern: $PROMISE}
constraints:
  EVENT: {regex: ^.error.$}
let:
  others: "{{ PROMISE | put(MATCH, CHAIN) if CHAIN else PROMISE | remove(MATCH) }}"
where:
  - (HANDLER or MATCH) is matching('\\b(reject|resolve)\\b') and others is matching('\\bresolve\\b') and others is not matching('(?i)timeout|loadend|onabort')
bug:
  PROMISE: "{{ others if others | findall('\\\\breject\\\\b') | length != 1 else others | sub(', reject\\\\)', ')') }}"
examples:
  match:
    - |
      function loadImage(url: string) {
        return new Promise((resolve, reject) => {
          const image = new Image();
          image.onload = () => resolve(image);
          image.onerror = reject;
          image.src = url;
        });
      }
    - |
      function copy(from: Readable, to: Writable) {
        return new Promise((resolve, reject) => {
          from.pipe(to).on("finish", resolve).on("error", reject);
        });
      }
  skip:
    - |
      function watch(socket: Socket) {
        socket.on("error", report);
        socket.resume();
      }
