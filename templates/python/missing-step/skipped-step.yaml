id: python-skipped-step
language: python
defect: missing-step
explanation: A step is missing that the same sequence has elsewhere in the change, or had before it.
narrow: true
omission: true
mentions: [".store(|.rollback(|.delete|.remove|.pop|.add|.append(|.sort|.assign|.invalidate"]
rule:
  kind: expression_statement
  not: {regex: '(?i)\b(log\w*|print|warn\w*|debug|echo|stdout|stderr|console|sleep|close|flush|assert\w*|refresh\w*|metrics?|statsd|messages?|release\w*)\b|\n|= None$'}
  follows: {pattern: $BEFORE, not: {any: [{kind: comment}, {regex: '\n'}]}}
  has:
    any:
      - {kind: assignment, has: {field: left, any: [{kind: attribute}, {kind: subscript}]}}
      - kind: call
      - kind: await
where:
  - MATCH in elsewhere and MATCH not in rest and below.strip()
  - elsewhere is matching(BEFORE | literally ~ '\\n\\s*' ~ MATCH | literally ~ '\\n')
  # The loss of any other step may well be harmless, and the diff would not show it. Saving has its own template.
  - MATCH is matching('^(await )?[\\w.]+\\.(store|rollback|delete|remove|pop|add|append|sort|assign\\w*|invalidate\\w*)\\(')
bug: ""
examples:
  match:
    - |
      def add_email(request):
          channel = create(request, "email")
          channel.assign_all_checks()
          return redirect("channels")
      def add_sms(request):
          channel = create(request, "email")
          channel.assign_all_checks()
          return redirect("phones")
  skip:
    - |
      def add_email(request):
          channel = create(request, "email")
          channel.assign_all_checks()
          return redirect("channels")
    - |
      def title(page):
          page.move_down()
          page.set_font("bold")
          page.write("Title")
      def total(page):
          page.move_down()
          page.set_font("bold")
          page.write("Total")
