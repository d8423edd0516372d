id: python-unlike-its-sibling
language: python
defect: missing-argument
explanation: The call lacks an argument that scopes it to its owner, or an option that the same call has elsewhere in the change.
narrow: true
omission: true
rule:
  kind: keyword_argument
  all:
    - has: {field: name, pattern: $KEY}
    - has: {field: value, pattern: $VALUE}
    - not: {regex: '\n|^(help|extra|exc_info|stacklevel|verbose\w*|description|label|title|name|using|update_fields|json|data|headers|std\w+)='}
    - inside:
        kind: argument_list
        pattern: $LIST
        has: {nthChild: 2}
        inside: {kind: call, has: {field: function, pattern: $CALLEE}, not: {regex: '(?i)^[\w.]*(log|print|warn|debug|echo)'}}
where:
  - >-
    (CALLEE is matching('\\.(filter|get)$|_or_404$') and KEY is matching('^(user|owner|project|account|team|tenant|organi[sz]ation)(_id)?$')
    and VALUE is matching('^(self\\.)?request\\.'))
    or (MATCH in elsewhere and (above is matching('def \\w+\\(([^)]*,)?\\s*' ~ VALUE | literally ~ '(: [^=,\\n]+ = |=)')
    or VALUE is matching('^(self|opts|options|config)\\.[\\w.]+$') and CALLEE is matching('(^|\\.)[a-z_]+$')
    or KEY is matching('^status(_code)?$') and VALUE != '200')
    and elsewhere is matching(CALLEE.split('.')[-1] | literally ~ '\\(([^()]|\\([^()]*\\)){0,400}?\\b' ~ MATCH | literally ~ '[,)\\n]'))
bug:
  LIST: "{{ LIST | remove(MATCH) }}"
examples:
  match:
    - |
      def details(request, code):
          check = get_object_or_404(Check, code=code, project=request.project)
          return render(request, "details.html", {"check": check})
    - |
      def rename(request):
          if not request.json:
              return JsonResponse({"error": "no body"}, status=400)
      def move(request):
          if not request.json:
              return JsonResponse({"error": "no body"}, status=400)
  skip:
    - |
      def dump(data):
          return json.dumps(data, indent=2)
    - |
      def add_email(project):
          return Channel(project=project, kind="email")
      def add_sms(project):
          return Channel(project=project, kind="sms")
