id: python-failure-not-shown
language: python
defect: swallowed-error
explanation: What the user asked for fails, and the user is never told of it.
narrow: true
quiet: true
omission: true
mentions: ["flash(|messages.error(|messages.warning(|st.error(|QMessageBox.|showerror(", "except"]
rule:
  kind: expression_statement
  regex: '^((flask\.)?flash|messages\.(error|warning)|st\.error|QMessageBox\.(critical|warning)|messagebox\.showerror)\('
  inside:
    kind: block
    pattern: $HANDLING
    has: {nthChild: 2}
    # Work that failed, and not a link to something that is gone.
    inside: {kind: except_clause, not: {regex: '^.*(KeyError|IndexError|AttributeError|NotExist|NotFound|NoResult)'}}
let:
  left: "{{ HANDLING | remove(MATCH) }}"
where:
  - MATCH is not matching('flash\\(') or MATCH is matching('["\'](error|danger)["\']')
  # Nothing that is left tells the user.
  - left is not matching('\\b(raise|abort|flash|add_error|status|[45]\\d\\d)\\b|messages\\.|\\berror\\w* ?=|return (?!redirect|HttpResponseRedirect|render|None)\\S')
  - below is not matching('^\\s*(flash\\(|messages\\.(error|warning))')
  # The reader can see that the user hears of other outcomes.
  - function | findall('\\bflash\\(|\\bmessages\\.\\w+\\(|\\bst\\.(success|error)\\(|QMessageBox\\.|messagebox\\.') | length > 1
  - not unused
bug: ""
examples:
  match:
    - |
      def invite(request, address):
          try:
              send_invitation(address)
          except SMTPException:
              log.exception("cannot invite %s", address)
              messages.error(request, "The invitation was not sent")
              return redirect("team")
          messages.success(request, "Invited")
          return redirect("team")
  skip:
    - |
      def invite(address):
          try:
              send_invitation(address)
          except SMTPException:
              flash("The invitation was not sent", "error")
              abort(502)
          flash("Invited")
          return redirect("/team")
    - |
      def connect(request):
          if request.GET.get("failure") == "cancelled":
              messages.warning(request, "You cancelled the setup")
              return redirect("home")
          messages.success(request, "Connected")
          return redirect("home")
