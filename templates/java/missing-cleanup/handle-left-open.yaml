id: java-handle-left-open
language: java
defect: missing-cleanup
explanation: What the function opens is never closed, so each call leaks a handle.
narrow: true
quiet: true
omission: true
mentions: [".close();|closeQuietly(", "Cursor |FileInputStream|FileReader|Response |Socket(|openStream("]
rule:
  kind: expression_statement
  any: [{pattern: $HANDLE.close();}, {pattern: IOUtils.closeQuietly($HANDLE);}]
  inside: {kind: block, has: {nthChild: 2, not: {kind: line_comment}}}
where:
  - >-
    above is matching('\\b(Cursor ' ~ HANDLE | literally ~ ' = |' ~ HANDLE | literally ~ ' = .*(new (FileInputStream|FileReader|Socket)|\\.openStream)\\()')
  - function | findall('\\b' ~ HANDLE | literally ~ '\\.close|Quietly\\(' ~ HANDLE | literally) | length == 1
  # A `catch` of a checked exception needs something that throws it.
  - above is matching('Cursor ' ~ HANDLE | literally) or above is not matching('try \\{\\s*$')
bug: ""
examples:
  match:
    - |
      class Example {
          int count() {
              Cursor cursor = db.rawQuery(COUNT, null);
              int count = cursor.getCount();
              cursor.close();
              return count;
          }
      }
  skip:
    - |
      class Example {
          String read(byte[] data) {
              InputStream in = new ByteArrayInputStream(data);
              String text = decode(in);
              in.close();
              return text;
          }
      }
