id: python-optional-key
language: python
defect: missing-fallback
explanation: A parameter, header or option that may be left out is read as if it were always there, and raises KeyError.
narrow: true
omission: true
mentions: ["GET.get(|POST.get(|META.get(|args.get(|form.get(|headers.get(|environ.get(|params.get(|cookies.get(|session.get(|options.get(|.get(\"error|.get('error"]
rule:
  any: [{pattern: $MAPPING.get($KEY)}, {pattern: '$MAPPING.get($KEY, $DEFAULT)'}]
constraints:
  KEY: {kind: string, not: {regex: '/|(?i:content-type|host|remote_addr|csrf)'}}
where:
  # The reader must be able to see that it may be missing: the sender chooses, or it only comes with a failure.
  - >-
    MAPPING is matching('(?i)\\b(request|req)\\.(GET|META|args|headers|query_params|cookies|session)$|environ$')
    or (KEY is matching('^.errors?.$') and above is matching('\\bif (\\w+ := )?$'))
  # The author must have expected it to be missing.
  - DEFAULT or above is matching('\\b(if|not|and|or) (\\w+ := )?$') or below is matching('^ or ') or below is matching('^\\n\\s*if (not )?' ~ (above | findall('(\\w+) = $') or ['$'])[0] ~ '( is (not )?None)?:')
  - above is not matching(KEY | literally ~ ' (not )?in |\\btry:')
  # A request without it would be refused anyway.
  - not below.startswith(' != ')
bug: "{{ MAPPING }}[{{ KEY }}]"
examples:
  match:
    - |
      def listing(request):
          order = request.GET.get("order", "name")
          return render(Check.objects.order_by(order))
  skip:
    - |
      def title(track):
          return track.get("title", "")
    - |
      def confirm(request):
          return verify(request.GET.get("token"))
    - |
      def complete(request, state):
          if request.GET.get("state") != state:
              return HttpResponseForbidden()
          return redirect("channels")
