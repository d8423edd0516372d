id: python-close-not-called
language: python
defect: missing-cleanup
explanation: The clean-up method is named but not called, so the resource is never given back.
narrow: true
# CPython closes what it collects, so the harm is seldom more than a warning. That is too little for a hard case.
shapes: [addition]
mentions: [".close()|.release()|.shutdown()|.terminate()"]
rule:
  kind: expression_statement
  regex: '^[\w.]+\.(close|release|shutdown|terminate)\(\)$'
where:
  # These hold nothing that outlives the call, and a second clean-up would make up for the first.
  - function is not matching('StringIO|BytesIO|(?i:cursor|parser)') and function.count(MATCH) == 1
bug: "{{ MATCH.removesuffix('()') }}"
examples:
  match:
    - |
      def save(path, data):
          stream = open(path, "w")
          try:
              stream.write(data)
          finally:
              stream.close()
  skip:
    - |
      def render(rows):
          buffer = io.StringIO()
          buffer.writelines(rows)
          text = buffer.getvalue()
          buffer.close()
          return text
