# `always_run`, because `files:` misses a deleted prompt and a force push: canary finds the changes itself.
# `verbose`, because pre-commit would otherwise hide NOT CHECKED behind "Passed".
- id: canary
  name: canary
  description: Block a push that makes the AI code reviewer worse.
  entry: canary hook
  language: python
  stages: [pre-push]
  always_run: true
  pass_filenames: false
  verbose: true

- id: canary-commit
  name: canary
  description: Block a commit that makes the AI code reviewer worse.
  entry: canary hook --staged
  language: python
  stages: [pre-commit]
  always_run: true
  pass_filenames: false
  verbose: true
