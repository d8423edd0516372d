id: go-context-not-passed
language: go
defect: missing-argument
explanation: The request or the command does not get the context, so it goes on after its caller has cancelled or timed out.
narrow: true
quiet: true
omission: true
mentions: ["NewRequestWithContext(|CommandContext("]
rule:
  kind: call_expression
  regex: '^(http\.NewRequestWithContext|exec\.CommandContext)\((ctx|\w+Ctx|\w+\.Context\(\)), '
where:
  - above is not matching('ctx := context\\.(Background|TODO)')
bug: "{{ MATCH | sub('(With)?Context\\\\([^,]+, ', '(', 1) }}"
examples:
  match:
    - |
      func convert(ctx context.Context, path string) ([]byte, error) {
      	return exec.CommandContext(ctx, "convert", path, "png:-").Output()
      }
  skip:
    - |
      func convert(path string) ([]byte, error) {
      	ctx := context.Background()
      	return exec.CommandContext(ctx, "convert", path, "png:-").Output()
      }
