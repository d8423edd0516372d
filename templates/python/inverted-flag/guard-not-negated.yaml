id: python-guard-not-negated
language: python
defect: inverted-flag
explanation: The new guard clause does not negate the old test, so the work is skipped just when it should be done.
narrow: true
shapes: [edit]
mentions: ["is_|.is|if is|has_|can_|should_|use_|ed:|able:|not is|=False|=True|= False|= True|: bool", "return|raise|continue", "if "]
rule:
  kind: if_statement
  all:
    - has: {field: condition, pattern: $TEST, regex: '^(not )?[\w.]+(\([\w.]*\))?$'}
    - not: {has: {any: [{kind: comment}, {kind: elif_clause}, {kind: else_clause}]}}
    - has: {field: consequence, pattern: $EXIT, has: {nthChild: 1, regex: ^(return|raise|continue)\b}}
    - inside: {kind: block, pattern: $BLOCK}
    - precedes: {not: {kind: comment}}
    - not: {follows: {kind: comment}}
let:
  flag: "{{ TEST.removeprefix('not ') }}"
  rest: "{{ BLOCK | after(MATCH) }}"
where:
  # A flag is declared as one, or named as a question.
  - >-
    flag is matching('(^|[._])(is_?|has_|can_|should_|use_)[a-z]\\w*(\\(|$)|(ed|able)$') or
    file is matching('\\b' ~ flag.split('.')[-1] | literally ~ '(: bool\\b| ?= ?(True|False)\\b)')
  # A guard clause is for keeping real work unindented.
  - 0 < rest.count('\n') < 12 and not rest.startswith('return') and '\n' not in EXIT
before:
  BLOCK: |
    {{ BLOCK | upto(MATCH) }}if {{ flag }} {{ '==' if name | length is odd else 'is' }} {{ TEST != flag }}:
        {{ rest }}
    else:
        {{ EXIT }}
bug:
  TEST: "{{ TEST | negate }}"
examples:
  match:
    - |
      def send(self, message):
          if not self.enabled:
              return False
          self._outbox.append(message)
          return True
  skip:
    - |
      def send(self, messages):
          if not messages:
              return False
          self._outbox.extend(messages)
          return True
