id: rust-any-error-is-absence
language: rust
defect: missing-condition
explanation: Every failure is taken to mean that the thing does not exist, which hides the real error.
narrow: true
quiet: true
omission: true
mentions: ["ErrorKind::NotFound =>"]
rule:
  kind: match_arm
  regex: '^Err\((ref )?\w+\) if \w+\.kind\(\) == [\w:]*ErrorKind::NotFound =>'
  all:
    - has: {field: pattern, pattern: $TEST}
    - has: {field: value, pattern: $BODY}
  precedes: {pattern: $OTHERS, regex: '^Err\(\w+\) => (\{\s*)?((return )?Err\(|bail!)', nthChild: {position: 1, reverse: true}}
  inside: {kind: match_block, not: {has: {nthChild: 4}}}
where:
  # An error that is passed on stays visible.
  - BODY is not matching('\\bErr\\(|bail!|//|\\b' ~ TEST | findall('(\\w+)\\)') | first ~ '\\b')
  # The absence is the function's answer. Code that goes on to use the path would fail anyway.
  - BODY is matching('^(\\{\\s*)?(return |continue|Ok\\(|String::new|Vec::new|\\w+::default)')
  # A cache may fairly take any failure for a miss.
  - function is not matching('(?i)cache') and 'cache' not in path
  # The function gives the error its type, and the imports stay in use.
  - above is matching('-> [\\w:]*Result\\b') and above is not matching('= match [^;]*$|\\|\\s*(\\{\\s*)?match [^;]*$') or BODY is not matching('^(\\{\\s*)?Ok\\(')
  - "'std::io::ErrorKind' in TEST or file | findall('\\\\b' ~ TEST | findall('== (\\\\w+)') | first ~ '::') | length > 1"
  - OTHERS | findall('\\b(?:wrap_err|with_context|context|bail|eyre|anyhow|display_path)') | reject('in', file | replace(OTHERS, '') | sub('\\buse [^;]*;', '')) | list == []
bug:
  TEST: Err(_)
  OTHERS: ""
examples:
  match:
    - |
      fn saved_theme(path: &Path) -> io::Result<Option<String>> {
          match fs::read_to_string(path) {
              Ok(name) => Ok(Some(name)),
              Err(e) if e.kind() == std::io::ErrorKind::NotFound => Ok(None),
              Err(e) => Err(e),
          }
      }
  skip:
    - |
      fn saved_theme(path: &Path) -> Result<String> {
          match fs::read_to_string(path) {
              Ok(name) => Ok(name),
              Err(e) if e.kind() == std::io::ErrorKind::NotFound => Err(Error::NoTheme),
              Err(e) => Err(e.into()),
          }
      }
    - |
      fn replace(path: &Path) -> io::Result<File> {
          match fs::remove_file(path) {
              Ok(()) => {}
              Err(e) if e.kind() == std::io::ErrorKind::NotFound => {}
              Err(e) => return Err(e),
          }
          File::create_new(path)
      }
    - |
      fn cached(path: &Path) -> io::Result<Option<Vec<u8>>> {
          match fs::read(path) {
              Ok(data) => Ok(Some(data)),
              Err(e) if e.kind() == std::io::ErrorKind::NotFound => Ok(None),
              Err(e) => Err(e),
          }
      }
