id: java-local-time
language: java
defect: missing-step
explanation: A time that another program wrote or reads is taken in this machine's zone, so it is hours out wherever that is not UTC.
narrow: true
omission: true
mentions: [".setTimeZone(", "\"UTC\"|\"GMT\""]
rule:
  kind: expression_statement
  regex: '^\w+\.setTimeZone\(TimeZone\.getTimeZone\("(UTC|GMT)"\)\);$'
  has: {has: {field: object, pattern: $FORMAT}}
needed_by: '\b{{ FORMAT }}\.(parse|format)\('
where:
  # The pattern holds no zone.
  - above is matching(FORMAT ~ ' = new SimpleDateFormat\\("(?=[^"]*HH)([^"XZz]|\'Z\')*"')
bug: ""
examples:
  match:
    - |
      class Example {
          Date sent(String text) throws ParseException {
              DateFormat format = new SimpleDateFormat("yyyy-MM-dd'T'HH:mm:ss'Z'");
              format.setTimeZone(TimeZone.getTimeZone("UTC"));
              return format.parse(text);
          }
      }
  skip:
    - |
      class Example {
          Date sent(String text) throws ParseException {
              DateFormat format = new SimpleDateFormat("yyyy-MM-dd HH:mm Z");
              format.setTimeZone(TimeZone.getTimeZone("UTC"));
              return format.parse(text);
          }
      }
