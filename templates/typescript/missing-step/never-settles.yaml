id: typescript-never-settles
language: [typescript, javascript]
defect: missing-step
explanation: Nothing listens for the failure, so it never reaches the promise, which does not settle.
narrow: true
quiet: true
omission: true
mentions: [new Promise, 'onerror|"error"|''error''']
rule:
  kind: expression_statement
  regex: '^[\w.]+\.(onerror =|(on|once|addEventListener)\(\s*.error.,)'
  inside: {stopBy: end, kind: new_expression, regex: '^new Promise', pattern: $PROMISE}
let:
  others: "{{ PROMISE | remove(MATCH) }}"
where:
  - MATCH is matching('\\b(reject|resolve)\\b') and others is matching('\\bresolve\\b') and others is not matching('(?i)timeout|loadend|onabort')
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
  skip:
    - |
      function watch(socket: Socket) {
        socket.on("error", report);
        socket.resume();
      }
