id: typescript-index-at-length
language: [typescript, javascript]
defect: off-by-one
explanation: The last item is at `length - 1`. At `length` there is only undefined.
narrow: true
shapes: [addition, commit]
mentions: [".length - 1]"]
rule:
  pattern: $ITEMS[$ITEMS.length - 1]
  # Writing at `length` is a way to append.
  not: {inside: {kind: assignment_expression, field: left}}
bug: "{{ ITEMS }}[{{ ITEMS }}.length]"
examples:
  match:
    - |
      function extension(name: string) {
        const parts = name.split(".");
        return parts[parts.length - 1];
      }
  skip:
    - |
      function replaceTop(stack: number[], value: number) {
        stack[stack.length - 1] = value;
      }
