id: csharp-status-unchecked
language: csharp
defect: missing-guard
explanation: An error response from the server is treated as a successful one.
narrow: true
quiet: true
omission: true
mentions: [".EnsureSuccessStatusCode();"]
rule:
  kind: expression_statement
  regex: '^\w+\.EnsureSuccessStatusCode\(\);$'
needed_by: '\.Content\.(Read|Copy)'
where:
  - function is not matching('\\.(IsSuccess)?StatusCode\\b')
bug: ""
examples:
  match:
    - |
      class Example {
          async Task<string> Fetch(string url) {
              var response = await client.GetAsync(url);
              response.EnsureSuccessStatusCode();
              return await response.Content.ReadAsStringAsync();
          }
      }
  skip:
    - |
      class Example {
          async Task<string> Fetch(string url) {
              var response = await client.GetAsync(url);
              if (!response.IsSuccessStatusCode) return null;
              response.EnsureSuccessStatusCode();
              return await response.Content.ReadAsStringAsync();
          }
      }
