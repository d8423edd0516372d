id: rust-case-matters
language: rust
defect: missing-step
explanation: A file extension, header or address from outside is compared as it is, so another spelling of it does not match.
narrow: true
quiet: true
omission: true
mentions: ["lowercase()|eq_ignore_ascii_case(\"", "ext|mail|host|scheme|header|ends_with(|contains(&"]
rule:
  any:
    # Each form is one whose types still fit without the call.
    - pattern: $TEXT.eq_ignore_ascii_case($OTHER)
      not: {inside: {any: [{kind: unary_expression}, {kind: field_expression}]}}
    - any: [{pattern: $TEXT.to_lowercase()}, {pattern: $TEXT.to_ascii_lowercase()}]
      inside: {kind: field_expression, regex: '\.(ends_with|starts_with|contains)$'}
where:
  - >-
    OTHER is matching('^"\\w') and TEXT is matching('^(ext|extension|scheme|host)$')
    and above is matching('\\|' ~ TEXT ~ '\\| $|Some\\(.*\\b' ~ TEXT ~ '\\b|\\b' ~ TEXT ~ ': &str')
    if OTHER else below is matching('^\\s*\\.(ends_with\\("\\.[a-z]|contains\\(&\\w*(query|search|term|filter|needle))')
    or TEXT is matching('(email|host|header|content_type|user_agent)$')
  # A parsed URL has them in lower case already.
  - above is not matching('\\.(scheme|host_str|domain)\\(\\)')
bug: "{{ TEXT ~ ' == ' ~ OTHER if OTHER else TEXT }}"
examples:
  match:
    - |
      fn is_image(path: &Path) -> bool {
          path.extension().is_some_and(|ext| ext.eq_ignore_ascii_case("png"))
      }
    - |
      fn is_archive(name: &str) -> bool {
          name.to_lowercase().ends_with(".zip")
      }
  skip:
    - |
      fn is_secure(url: &Url) -> bool {
          Some(url.scheme()).is_some_and(|scheme| scheme.eq_ignore_ascii_case("https"))
      }
