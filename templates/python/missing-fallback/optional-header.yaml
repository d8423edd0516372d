id: python-optional-header
language: python
defect: missing-fallback
explanation: A header or parameter that only some senders leave out is read as if it were always there, and raises KeyError.
narrow: true
quiet: true
omission: true
mentions: ["headers.get(|META.get(|GET.get(|POST.get(|query_params.get(", "gent|AGENT|efer|REFER|Accept|accept-|ACCEPT|uthorization|AUTHORIZATION|Content-|content-|etry-|odified|ETag|etag|if not "]
rule:
  any: [{pattern: $MAPPING.get($KEY)}, {pattern: '$MAPPING.get($KEY, $DEFAULT)'}]
constraints:
  KEY: {kind: string}
let:
  target: "{{ (above | findall('(\\\\w+) = $') or ['$'])[0] }}"
where:
  # Most senders give this header, or the view has a refusal for a parameter that is left out. Flask would refuse it by itself.
  - >-
    (MAPPING is matching('^(self\\.)?req(uest)?\\.(headers|META)$') and KEY is matching('(?i)^.(http_)?(user.agent|referer|accept(.language|.encoding)?|authorization).$'))
    or (MAPPING is matching('^(r|res|resp|response)\\.headers$') and KEY is matching('(?i)^.(content-(type|length|disposition)|retry-after|last-modified|etag).$'))
    or (MAPPING is matching('request\\.(GET|POST|query_params)$') and below is matching('^(\\.strip\\(\\))?\\s+if not ' ~ target ~ ':\\n.*(BadRequest|\\b40[04]|messages\\.)'))
  # Where there are other ways to sign in, most requests lack it.
  - KEY is not matching('(?i)authorization') or below is matching('^(.*\\n){1,3}.*(40[13]|Unauthori|Forbidden)')
  # The author expected it to be missing, and nothing else covers that.
  - DEFAULT or below is matching('^ or |^\\s+if (not )?' ~ target ~ '\\b') or above is matching('\\bif (\\w+ := )?$')
  - above is not matching(KEY | literally ~ ' (not )?in |\\btry:')
bug: "{{ MAPPING }}[{{ KEY }}]"
examples:
  match:
    - |
      def record(request, page):
          Visit.objects.create(page=page, agent=request.headers.get("User-Agent", ""))
    - |
      def search(request):
          words = request.GET.get("q")
          if not words:
              return HttpResponseBadRequest()
          return results(words)
  skip:
    - |
      def search():
          words = request.args.get("q")
          if not words:
              abort(400)
          return results(words)
