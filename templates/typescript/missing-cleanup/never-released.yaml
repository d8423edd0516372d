id: typescript-never-released
language: [typescript, javascript]
defect: missing-cleanup
explanation: What the function opens is not released, so each call leaks it.
narrow: true
quiet: true
omission: true
mentions: ["revokeObjectURL(|.close()|.dispose()|.terminate()|.release()|.end()|.quit()|.disconnect()"]
rule:
  kind: expression_statement
  regex: '^(await )?(\w+\.(close|dispose|terminate|release|end|quit|disconnect)\(\)|(window\.)?URL\.revokeObjectURL\(\w+\));?$'
  inside: {kind: statement_block, has: {nthChild: 2, not: {kind: comment}}}
let:
  held: "{{ MATCH | findall('\\\\((\\\\w+)\\\\)|(\\\\w+)\\\\.\\\\w+\\\\(\\\\)') | first | join }}"
where:
  - >-
    above is matching('\\b' ~ held ~ ' = (await )?(new \\w*(Worker|Client|Socket|Context|Channel|Source|Connection|Pool|Redis)\\b|'
    ~ '[\\w.]*\\b(createObjectURL|createImageBitmap|(?<=fs\\.)open|(?<=promises\\.)open|connect|createConnection|getConnection|createQueryRunner|createClient|launch)\\()')
  # Nothing further on this path releases it, or waits for its end.
  - below is not matching('finally[\\s\\S]*\\b' ~ held ~ '\\b') and MATCH not in rest and function is not matching('\\.on\\(.(close|end)|onclose')
  # A text that the function has just put together is too small to matter.
  - "'revoke' not in MATCH or 'new Blob(' not in above and 'new File(' not in above"
bug: ""
examples:
  match:
    - |
      function download(blob: Blob, link: HTMLAnchorElement) {
        const url = URL.createObjectURL(blob);
        link.href = url;
        link.click();
        URL.revokeObjectURL(url);
      }
  skip:
    - |
      function confirm(dialog: Dialog) {
        dialog.accept();
        dialog.close();
      }
    - |
      function save(text: string, link: HTMLAnchorElement) {
        const url = URL.createObjectURL(new Blob([text]));
        link.href = url;
        link.click();
        URL.revokeObjectURL(url);
      }
