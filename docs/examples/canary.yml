# Copy to .github/workflows/canary.yml and fill in CANARY_SOURCE. Then set these secrets in the repository's settings:
#   REVIEW_API_KEY  the variable that reviewer.api_key_env names
#   CANARY_SECRET   the text of .git/canary/secret, so that CI gets the team's cases
name: canary

on:
  # Never pull_request_target: a fork's config would run with these secrets.
  pull_request:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  # Written here, because a fork's pull request gets neither secrets nor variables.
  CANARY_SOURCE: git+URL@COMMIT  # of patch-review-canary

jobs:
  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 45  # Above gate.deadline (30 minutes), so that canary can report.
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0  # Escaped bugs and the older reviewer are found in the whole history.
          # submodules: recursive  # If the reviewer's files are in one.
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install "$CANARY_SOURCE"
      # HEAD is the pull request merged into its base, so its first parent is the base as it stands.
      # A fork has no key, so its pull request passes only if it leaves the reviewer alone.
      - name: Is the reviewer worse? An inconclusive run fails too.
        run: canary hook --base HEAD^ --markdown "$GITHUB_STEP_SUMMARY"
        env:
          REVIEW_API_KEY: ${{ secrets.REVIEW_API_KEY }}
          CANARY_SECRET: ${{ secrets.CANARY_SECRET }}

  nightly:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 45  # Above gate.deadline (30 minutes), so that canary can report.
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install "$CANARY_SOURCE"
      # Make the file with `canary run --pairs 96 --json canary-accepted.json`, and commit it.
      - name: Has the endpoint got worse since the accepted run?
        run: canary compare run:canary-accepted.json --markdown "$GITHUB_STEP_SUMMARY"
        env:
          REVIEW_API_KEY: ${{ secrets.REVIEW_API_KEY }}
          CANARY_SECRET: ${{ secrets.CANARY_SECRET }}
