# Add to .gitlab-ci.yml and fill in CANARY_SOURCE. Then set these masked variables in the project's settings:
#   REVIEW_API_KEY  the variable that reviewer.api_key_env names
#   CANARY_SECRET   the text of .git/canary/secret, so that CI gets the team's cases
# A fork's merge request runs in the fork, without them. Read its change before you run it in this project.
canary:
  image: python:3.12
  timeout: 45m  # Above gate.deadline (30 minutes), so that canary can report.
  variables:
    GIT_DEPTH: "0"
    CANARY_SOURCE: git+URL@COMMIT  # of patch-review-canary
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - pip install "$CANARY_SOURCE"
    # A pipeline for merged results holds the target's tip. Any other holds only the branch.
    - canary hook --base "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
