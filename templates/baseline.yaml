# The built-in baseline: general lint rules, not a model. Each item stands alone, so any can be deleted.
# `rule`, `constraints` and `utils` are ast-grep's.

- id: python-silent-except
  language: python
  message: A broad exception is caught and nothing is done about it.
  rule:
    kind: except_clause
    regex: '^except\s*(:|\(?\s*(Base)?Exception\b)'
    has:
      kind: block
      regex: '^(pass|continue|\.\.\.|return( None)?)\s*$'

- id: python-use-before-none-check
  language: python
  message: This value is used before the check that it may be None.
  rule:
    all:
      - any: [{pattern: $VALUE.$NAME}, {pattern: "$VALUE[$KEY]"}]
      - any:
          - inside:
              stopBy: {kind: block}
              any: [{kind: expression_statement}, {kind: return_statement}]
              precedes:
                kind: if_statement
                has: {field: condition, any: [{pattern: $VALUE is None}, {pattern: $VALUE is not None}]}
          - inside:
              stopBy: {kind: block}
              kind: boolean_operator
              all:
                - has: {field: right, any: [{pattern: $VALUE is None}, {pattern: $VALUE is not None}]}

- id: python-unchecked-optional
  language: python
  message: This call returns None when nothing matches, and its result is used unchecked.
  rule:
    kind: attribute
    has:
      field: object
      any:
        - pattern: re.$FIND($$$)
        - pattern: $TABLE.get($KEY)
  constraints:
    FIND: {regex: '^(match|search|fullmatch)$'}
    TABLE: {not: {regex: 'requests|client|session|http'}}

- id: python-double-release
  language: python
  message: This lock is released twice.
  rule:
    all:
      - pattern: $LOCK.release()
      - any:
          - inside:
              kind: expression_statement
              follows: {kind: expression_statement, has: {pattern: $LOCK.release()}}
          - inside:
              stopBy: {kind: function_definition}
              kind: with_statement
              has: {kind: with_clause, has: {kind: with_item, has: {pattern: $LOCK}}}
              not: {has: {stopBy: end, pattern: $LOCK.acquire($$$)}}
          - inside:
              stopBy: {kind: function_definition}
              any: [{kind: block}, {kind: except_clause}]
              not: {has: {stopBy: end, pattern: $LOCK.acquire($$$)}}
              precedes: {stopBy: end, kind: finally_clause, has: {stopBy: end, pattern: $LOCK.release()}}

- id: python-unclosed-file
  language: python
  message: This file is opened and never closed.
  rule:
    any:
      - pattern: open($$$).$METHOD
      - all:
          - any: [{pattern: $FILE = open($$$)}, {pattern: $FILE = $PATH.open($$$)}]
          - has: {field: left, kind: identifier}
          - inside:
              stopBy: end
              kind: function_definition
              not:
                has:
                  stopBy: end
                  any:
                    - pattern: $FILE.close
                    - pattern: os.close($FILE)
                    - pattern: return $FILE
                    - {kind: with_item, has: {stopBy: end, pattern: $FILE}}

- id: python-index-at-length
  language: python
  message: The last index is one less than the length.
  rule:
    any:
      - pattern: $ITEMS[len($ITEMS)]
      - all:
          - kind: for_statement
          - has: {field: left, pattern: $INDEX}
          - has: {field: right, pattern: range(len($ITEMS) + 1)}
          - has: {stopBy: end, pattern: "$ITEMS[$INDEX]"}

- id: python-unawaited-coroutine
  language: python
  message: This coroutine is never awaited.
  rule:
    kind: call
    inside: {kind: expression_statement}
    any:
      - pattern: asyncio.sleep($$$)
      - all:
          - any: [{pattern: self.$NAME($$$)}, {pattern: $NAME($$$)}]
          - inside:
              stopBy: end
              kind: module
              has: {stopBy: end, kind: function_definition, regex: '^async\b', has: {field: name, pattern: $NAME}}

- id: python-sql-interpolation
  language: python
  severity: high
  message: This SQL is built by interpolation. Pass values as parameters.
  rule:
    regex: '(?i)^f?["'']+\s*(select\s[\s\S]*\sfrom|insert\s+into|update\s[\s\S]*\sset|delete\s+from)\s'
    any:
      - {kind: string, has: {kind: interpolation}}
      - pattern: $TEXT % $VALUES
      - pattern: $TEXT + $VALUE
      - pattern: $TEXT.format($$$)

- id: python-verification-off
  language: python
  severity: high
  message: Verification is switched off.
  rule:
    any: [{kind: keyword_argument}, {kind: pair}]
    regex: '(?i)^["'']?(verify\w*["'']?\s*[=:]\s*False$|algorithms?["'']?\s*[=:].*["'']none["''])'

- id: python-literal-secret
  language: python
  severity: high
  message: A secret is written in the source.
  rule:
    any: [{kind: assignment}, {kind: keyword_argument}, {kind: pair}, {kind: default_parameter}]
    regex: '(?i)^[\w."'']*(password|passwd|secret|token|api_?key|secret_?key)["'']?\s*[=:]\s*["''][^"''\s{]{8,}["'']$'

- id: yaml-literal-secret
  language: yaml
  severity: high
  message: A secret is written in the config.
  rule:
    kind: block_mapping_pair
    regex: '(?i)^[\w.-]*(password|passwd|secret|token|api[_-]?key|secret[_-]?key):[ ]*["'']?[^\s"''$<{!/][^\s"'']{7,}["'']?\s*$'

- id: go-discarded-error
  language: go
  message: An error is discarded.
  rule:
    any:
      - any: [{kind: assignment_statement}, {kind: short_var_declaration}]
        all:
          - has: {field: left, regex: '(^|,\s*)_$'}
          - has: {field: right, any: [{regex: '^err$'}, {has: {kind: call_expression}}]}
      - kind: if_statement
        all:
          - has: {field: condition, regex: '^err != nil$'}
          - has: {field: consequence, regex: '^\{\s*(return (.*, )?nil)?\s*\}$'}

- id: go-double-unlock
  language: go
  message: This mutex is unlocked here and again by a defer.
  rule:
    kind: expression_statement
    all:
      - has: {pattern: {context: 'func f() { $LOCK.Unlock() }', selector: call_expression}}
      - inside:
          stopBy: end
          any: [{kind: function_declaration}, {kind: method_declaration}]
          has: {stopBy: end, pattern: defer $LOCK.Unlock()}
      - not:
          precedes:
            stopBy: end
            has: {pattern: {context: 'func f() { $LOCK.Lock() }', selector: call_expression}}

- id: go-sql-interpolation
  language: go
  severity: high
  message: This SQL is built by interpolation. Pass values as parameters.
  rule:
    any: [{kind: call_expression}, {kind: binary_expression}]
    regex: '(?i)^(fmt\.Sprintf\(\s*)?["`]\s*(select\s[\s\S]*\sfrom|insert\s+into|update\s[\s\S]*\sset|delete\s+from)\s'

- id: go-verification-off
  language: go
  severity: high
  message: Certificate verification is switched off.
  rule:
    kind: keyed_element
    regex: '^InsecureSkipVerify:\s*true$'

- id: typescript-empty-catch
  language: typescript
  message: An error is caught and nothing is done about it.
  rule:
    any:
      - {kind: catch_clause, has: {field: body, regex: '^\{\s*\}$'}}
      - pattern: $PROMISE.catch(() => {})

- id: typescript-index-at-length
  language: typescript
  message: The last index is one less than the length.
  rule:
    any:
      - pattern: $ITEMS[$ITEMS.length]
      - all:
          - pattern: $INDEX <= $ITEMS.length
          - inside: {kind: for_statement, has: {stopBy: end, pattern: "$ITEMS[$INDEX]"}}

- id: typescript-sql-interpolation
  language: typescript
  severity: high
  message: This SQL is built by interpolation. Pass values as parameters.
  rule:
    regex: '(?i)^["''`]\s*(select\s[\s\S]*\sfrom|insert\s+into|update\s[\s\S]*\sset|delete\s+from)\s'
    any:
      - {kind: template_string, has: {kind: template_substitution}, not: {inside: {kind: call_expression}}}
      - pattern: $TEXT + $VALUE

- id: typescript-verification-off
  language: typescript
  severity: high
  message: Verification is switched off.
  rule:
    kind: pair
    regex: '(?i)^(rejectUnauthorized:\s*false$|algorithms?:.*["'']none["''])'
