id: python-error-without-status
language: python
defect: missing-argument
explanation: The answer to a request that failed has status 200, so a client takes it for a success.
narrow: true
quiet: true
omission: true
mentions: ["status=4|status=5|status_code=4|status_code=5|status.HTTP_4|status.HTTP_5|, 40|, 41|, 42|, 50", "Response(|jsonify(|json_response(|json.dumps(|return {|return \"|return _(|return '|return f|return gettext(|make_response(|render(|render_template("]
rule:
  regex: '^(status(_code)?=)?(status\.HTTP_)?(40[0349]|41[035]|42[29]|50\d)(_\w+)?$'
  any:
    - kind: keyword_argument
      inside: {pattern: $ANSWER, inside: {regex: '^[\w.]*(Response|json_response|render)\(', inside: {kind: return_statement}}}
    - kind: integer
      nthChild: 2
      inside: {pattern: $ANSWER, inside: {regex: '^(flask\.)?(make_response|Response)\(', inside: {kind: return_statement}}}
    - kind: integer
      nthChild: {position: 1, reverse: true}
      inside: {kind: expression_list, pattern: $ANSWER, inside: {kind: return_statement}}
let:
  content: "{{ ANSWER | remove(MATCH) }}"
where:
  # The body shows that it is a failure, and has no flag for the client to read in place of the status.
  - content is matching('(?i)error|invalid|not found|fail|missing|required|unknown|malformed|could not|cannot|unable|unsupported|not exist|\\bno \\w|must |too (many|large)') or above is matching('\\bexcept\\b.*:(\\n.*){1,3}$')
  - content is not matching('(?i)\\b(success|ok|status|type|result)["\']?\\s?[:=]')
  - content is not matching('(?s)\\{.*["\']:.*,\\s*["\']\\w+["\']:')
  - MATCH is matching('=') or file is matching('(?i)flask|quart|\\.route\\(')
bug:
  ANSWER: "{{ content }}"
examples:
  match:
    - |
      def create(request):
          form = NoteForm(request.POST)
          if not form.is_valid():
              return JsonResponse({"errors": form.errors}, status=400)
          return JsonResponse({"id": form.save().id})
    - |
      @app.route("/notes/<int:number>")
      def show(number):
          if number not in notes:
              return jsonify(error="no such note"), 404
          return jsonify(notes[number])
  skip:
    - |
      def create(request):
          if not request.body:
              return JsonResponse({"success": False, "error": "empty"}, status=400)
          return JsonResponse({"success": True})
