# Copy to .github/workflows/canary.yml, then set these in the repository's settings:
#   variable CANARY_SOURCE   git+URL@COMMIT of patch-review-canary
#   secret   REVIEW_API_KEY  the variable that reviewer.api_key_env names
#   secret   CANARY_SECRET   the text of .git/canary/secret, so that CI gets the team's cases
name: canary

on:
  # Never pull_request_target: a fork's config would run with these secrets.
  pull_request:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0  # The base branch, and any revision that cases.rev or gate.against names.
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install "$CANARY_SOURCE"
        env:
          CANARY_SOURCE: ${{ vars.CANARY_SOURCE }}
      # HEAD is the pull request merged into its base, so its first parent is the base as it stands.
      - name: Is the reviewer worse? An inconclusive run fails too.
        run: canary hook --base HEAD^ --markdown "$GITHUB_STEP_SUMMARY"
        env:
          REVIEW_API_KEY: ${{ secrets.REVIEW_API_KEY }}
          CANARY_SECRET: ${{ secrets.CANARY_SECRET }}

  drift:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install "$CANARY_SOURCE"
        env:
          CANARY_SOURCE: ${{ vars.CANARY_SOURCE }}
      # Make the file with `canary run --pairs 96 --json canary-accepted.json`, and commit it.
      - name: Has the endpoint drifted since the accepted run?
        run: canary compare run:canary-accepted.json --markdown "$GITHUB_STEP_SUMMARY"
        env:
          REVIEW_API_KEY: ${{ secrets.REVIEW_API_KEY }}
          CANARY_SECRET: ${{ secrets.CANARY_SECRET }}
