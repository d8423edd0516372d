id: go-bad-input-is-server-error
language: go
defect: missing-step
explanation: The error for malformed input is returned with no status, so the client is told that the server failed.
narrow: true
quiet: true
omission: true
mentions: ["InvalidArgument|NewHTTPError(http.StatusBadRequest|NewError(fiber.StatusBadRequest|Error400|Error422", "strconv.|.Parse|.Decode(|alidate"]
rule:
  kind: call_expression
  regex: '^(status\.Errorf?\(codes\.InvalidArgument|connect\.NewError\(connect\.CodeInvalidArgument|(echo|fiber)\.New\w*Error\(\w+\.StatusBadRequest|huma\.Error4(00|22))'
  inside:
    kind: expression_list
    inside:
      kind: return_statement
      inside: {inside: {inside: {pattern: $CHECK, regex: '^if (.*; )?err != nil \{\n.*\n\s*\}$'}}}
let:
  step: "{{ above | findall('\\\\berr :?= (.*)') | last }}"
where:
  - MATCH is naming('err') and step is matching('^(strconv\\.\\w+|\\w+\\.Parse\\w*|json\\..*\\.Decode|([\\w.]+\\.)?[vV]alidate\\w*)\\(')
  # The handler itself answers, so no caller can add the status.
  - name is matching('^[A-Z]') and function is matching('^.*Request\\b') or above is matching('(echo\\.Context|fiber\\.Ctx)\\) error \\{|huma\\.Register')
bug: err
examples:
  match:
    - |
      func (s *Server) page(c echo.Context) error {
      	number, err := strconv.Atoi(c.Param("page"))
      	if err != nil {
      		return echo.NewHTTPError(http.StatusBadRequest, "bad page").SetInternal(err)
      	}
      	return c.JSON(http.StatusOK, s.pages(number))
      }
  skip:
    - |
      func pageNumber(text string) (int, error) {
      	number, err := strconv.Atoi(text)
      	if err != nil {
      		return 0, status.Errorf(codes.InvalidArgument, "bad page: %v", err)
      	}
      	return number, nil
      }
