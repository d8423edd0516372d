import pytest

from canary.model.answer import Finding
from canary.system.errors import UsageError
from tests.review.asking import ask, at, build

REVIEW = """\
```yaml
review:
  estimated_effort_to_review_[1-5]: 1
  relevant_tests: No
  key_issues_to_review:
    - relevant_file: |
        src/pool.py
      issue_header: Possible bug
      issue_content: conn may be None.
      start_line: 3
      end_line: 3
  security_concerns: No
```"""
FOUND = (Finding("src/pool.py", 3, 3),)


def test_its_prompts_yaml_is_read_from_an_endpoint(endpoint):
    endpoint.reply = lambda request: REVIEW
    assert ask(build(at(endpoint.url, 'format = "pr-agent"'))).findings == FOUND


@pytest.mark.parametrize(
    ("settings", "message"), [('[config]\nmodel = "gpt-4o-latest"', "floating tag"), ("[config", "not valid TOML")]
)
def test_its_settings_are_checked(settings, message):
    with pytest.raises(UsageError, match=rf"\.pr_agent\.toml: .*{message}"):
        build('preset = "pr-agent"', {".pr_agent.toml": settings})
