id: python-refusal-without-status
language: python
defect: missing-argument
explanation: The request is refused with status 200, so a client takes the refusal for a success.
narrow: true
quiet: true
omission: true
mentions: ["HttpResponseBadRequest(\"|HttpResponseBadRequest('|HttpResponseBadRequest(f|HttpResponseBadRequest(\n|HttpResponseBadRequest(str|HttpResponseNotFound(\"|HttpResponseNotFound('|HttpResponseServerError("]
rule:
  kind: identifier
  regex: ^HttpResponse(BadRequest|NotFound|ServerError)$
  inside: {kind: call, inside: {kind: return_statement}}
where:
  # The message shows that this is a failure.
  - below is matching('^\\(\\s*[^\\s)]')
  # No import is missing, or left unused.
  - file is matching('\\bHttpResponse\\(') and file | findall('\\b' ~ MATCH ~ '\\b') | length > 2
bug: HttpResponse
examples:
  match:
    - |
      def rename(request):
          if not request.POST:
              return HttpResponseBadRequest()
          if "name" not in request.POST:
              return HttpResponseBadRequest()
          if len(request.POST["name"]) > 80:
              return HttpResponseBadRequest("The name is too long")
          return HttpResponse(save(request.POST))
  skip:
    - |
      def rename(request):
          if request.method == "HEAD":
              return HttpResponseBadRequest()
          return HttpResponse(save(request.POST))
