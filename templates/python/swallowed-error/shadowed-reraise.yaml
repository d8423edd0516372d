id: python-shadowed-reraise
language: python
defect: swallowed-error
explanation: The broad handler comes first, so the clause that lets an error through is never reached.
narrow: true
mentions: ["except Exception|except BaseException", "raise\n"]
rule:
  kind: except_clause
  regex: '^except [^:#]+:\s+raise$'
  precedes:
    kind: except_clause
    pattern: $BROAD
    regex: '^except (Base)?Exception( as \w+)?:\n'
    has: {kind: block, pattern: $HANDLING}
    not: {has: {kind: comment}}
  not: {follows: {kind: comment}}
let:
  types: "{{ MATCH | findall('^except ([^:]+):') | first }}"
  error: "{{ BROAD | findall('^except \\\\w+ as (\\\\w+)') | first | default('exc') }}"
where:
  - HANDLING is not matching('\\b(raise|reraise|throw)\\b|raise_|_raise') and ' as ' not in types
  # `except Exception` never caught these.
  - "'BaseException' in BROAD.split(':')[0] or types is not matching('Exit|Interrupt|Cancel|exit|BaseExc')"
  - "' as ' in BROAD.split(':')[0] or function is not naming(error)"
before:
  MATCH: ""
  BROAD: |
    except {{ BROAD | findall('\\w*Exception') | first }} as {{ error }}:
        if isinstance({{ error }}, {{ types }}):
            raise
        {{ HANDLING }}
bug:
  MATCH: ""
  BROAD: |
    {{ BROAD | here }}
    {{ MATCH | here }}
examples:
  match:
    - |
      def run(job):
          try:
              job.start()
          except OutOfSpace:
              raise
          except Exception as error:
              job.fail(error)
  skip:
    - |
      def run(job):
          try:
              job.start()
          except KeyboardInterrupt:
              raise
          except Exception as error:
              job.fail(error)
    - |
      def run(job):
          try:
              job.start()
          except JobError:
              raise
          except Exception as error:
              raise JobError(job) from error
