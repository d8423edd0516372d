id: python-used-before-closed
language: python
defect: missing-cleanup
explanation: The file is used by its name while it is still open, so what was last written is not in it yet.
narrow: true
shapes: [commit]
mentions: ["with open(", ".write|dump("]
rule:
  kind: with_statement
  regex: ^with
  all:
    - has: {kind: with_clause, pattern: $CLAUSE, regex: '^open\([\w.]+, (mode=)?.[wax][bt]?.[^()]*\) as \w+$'}
    - has: {field: body, pattern: $BODY}
    - not: {has: {kind: comment}}
  precedes: {kind: expression_statement, pattern: $NEXT}
let:
  handle: "{{ CLAUSE.rpartition(' as ')[2] }}"
  target: "{{ CLAUSE[5:].partition(',')[0] }}"
where:
  - BODY is naming(handle) and function is not matching('close|flush|buffering')
  # To rename an open file, or to change its mode, does no harm.
  - NEXT is matching('(?i)(copy|read|load|open|getsize|run|call|send|hash|parse)\\w*\\([^()]*(?<![\\w.])' ~ target | literally ~ '[,)\\]]')
bug: |
  {{ (handle ~ ' = ' ~ CLAUSE.rpartition(' as ')[0]) | here }}
  {{ BODY }}
examples:
  match:
    - |
      def publish(path, text, bucket):
          with open(path, "w") as stream:
              stream.write(text)
          bucket.upload_file(path)
  skip:
    - |
      def save(path, text):
          with open(path, "w") as stream:
              stream.write(text)
          os.chmod(path, 0o600)
