id: csharp-untrimmed-item
language: csharp
defect: missing-step
explanation: The items of a list keep the spaces around them, so `a, b` gives an item that starts with a space.
narrow: true
quiet: true
omission: true
mentions: [".Split(", "TrimEntries|.Trim())"]
rule:
  kind: invocation_expression
  any:
    - regex: '\.Split\((new(\s?\w*\[\])? \{ |\[)?["''][,;]["''][^()]*TrimEntries[^()]*\)$'
    - regex: '\.Split\((new(\s?\w*\[\])? \{ |\[)?["''][,;]["''][^()]*\)\s*\.Select\(\w+ => \w+\.Trim\(\)\)$'
where:
  # It is trimmed again, or read by something that allows spaces.
  - below is not matching('Trim|Parse\\b|Convert\\.To')
  # Without `Select` it is an array, which only further calls of LINQ take alike.
  - "'TrimEntries' in MATCH or below is matching('^\\\\s*\\\\.(Where|To\\\\w+|Distinct)\\\\(')"
bug: >-
  {{ MATCH | sub('\\s*\\.Select\\(\\w+ => \\w+\\.Trim\\(\\)\\)$', '')
  | sub('StringSplitOptions\\.TrimEntries \\| | \\| StringSplitOptions\\.TrimEntries|, StringSplitOptions\\.TrimEntries(?=\\))', '') }}
examples:
  match:
    - |
      class Example {
          string[] Recipients(string typed) {
              return typed.Split(',', StringSplitOptions.TrimEntries | StringSplitOptions.RemoveEmptyEntries);
          }
      }
    - |
      class Example {
          List<string> Hosts(string typed) {
              return typed.Split(',').Select(host => host.Trim()).ToList();
          }
      }
  skip:
    - |
      class Example {
          List<int> Ports(string typed) {
              return typed.Split(',', StringSplitOptions.TrimEntries).Select(int.Parse).ToList();
          }
      }
