id: java-not-passed-on
language: java
defect: missing-argument
explanation: A value is taken in and never passed on, so it has no effect.
narrow: true
omission: true
rule:
  kind: identifier
  nthChild: {position: 1, reverse: true}
  inside:
    kind: argument_list
    pattern: $LIST
    inside: {any: [{has: {field: name, pattern: $CALLEE}}, {has: {field: type, pattern: $CALLEE}}], pattern: $CALL}
  not: {inside: {stopBy: end, kind: try_statement}}
let:
  # The call must still compile, so the file has to declare the method without its last parameter too.
  optional: >-
    {% set declared = (file if unused else '') | findall('\\n[ \\t]*(\\w[^\\n(=]* ' ~ CALLEE | literally ~ '\\([^()]*\\)[\\w ,]*)\\{') %}
    {%- for it in declared if it.partition('(')[2].partition(')')[0].count(',') == LIST.count(',') %}
    {{- 'yes' if (',' in LIST and it | sub(',[^,()]*\\)', ')') in declared) }}
    {%- endfor %}
where:
  - unused
  # Else it must be a library call that is known to have the shorter form.
  - >-
    (optional and CALL.startswith(CALLEE ~ '(') and CALLEE != name)
    or CALL is matching('^new (String|InputStreamReader|OutputStreamWriter)\\([^,]*, \\w*(?i:charset|encoding)\\)$')
    or CALL is matching('\\.(getBytes\\(\\w*(?i:charset)|to(Upp|Low)erCase\\(\\w*(?i:locale)|(substring|parseInt|parseLong)\\([^,]*, \\w+)\\)$')
    or CALL is matching('^new (IO|Runtime|IllegalState|IllegalArgument)Exception\\([^,]*, cause\\)$')
bug:
  LIST: "{{ LIST | remove(MATCH) }}"
examples:
  match:
    - |
      class Example {
          String read(byte[] data, Charset charset) {
              return new String(data, charset);
          }
      }
  skip:
    - |
      class Example {
          String read(byte[] data, Charset charset) {
              return codec.decode(data, charset);
          }
      }
