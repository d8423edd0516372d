import shutil

import pytest

from canary.model.answer import Finding
from canary.system.errors import UsageError
from tests.review.asking import ask, at, build
from tests.support.endpoint import Response

needs_pr_agent = pytest.mark.skipif(
    not shutil.which("pr-agent"), reason="install pr-agent (Python 3.12+) and put it on PATH to run this"
)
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


def preset(url, instructions, more=""):
    files = {".pr_agent.toml": f'[pr_reviewer]\nextra_instructions = "{instructions}"\n'}
    return build(at(url, f'preset = "pr-agent"\n{more}'), files)


@needs_pr_agent
def test_an_edit_to_its_settings_reaches_the_request(endpoint, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "ambient-key")
    monkeypatch.setenv("REVIEW_KEY", "configured-key")
    endpoint.reply = lambda request: REVIEW
    reviews = [
        ask(preset(endpoint.url, "Mind the locks")),
        ask(preset(endpoint.url, "Mind the nulls", 'api_key_env = "REVIEW_KEY"')),
    ]
    assert [review.findings for review in reviews] == [FOUND, FOUND], reviews
    first, second = endpoint.requests
    assert "Mind the locks" in first.text and "pool.find()" in first.text
    assert "Mind the nulls" in second.text and "Mind the locks" not in second.text
    assert first.body["model"] == "m-1"
    assert [request.headers["authorization"] for request in (first, second)] == [
        "Bearer unused",
        "Bearer configured-key",
    ]


@needs_pr_agent
def test_a_failing_endpoint_is_an_error(endpoint):
    endpoint.reply = lambda request: Response({"error": {"message": "no"}}, 401)
    assert ask(preset(endpoint.url, "Mind the locks")).verdict == "error"
    assert {request.body["model"] for request in endpoint.requests} == {"m-1"}


def test_its_prompts_yaml_is_read_from_an_endpoint(endpoint):
    endpoint.reply = lambda request: REVIEW
    assert ask(build(at(endpoint.url, 'format = "pr-agent"'))).findings == FOUND


@pytest.mark.parametrize(
    ("settings", "message"), [('[config]\nmodel = "gpt-4o-latest"', "floating tag"), ("[config", "not valid TOML")]
)
def test_its_settings_are_checked(settings, message):
    with pytest.raises(UsageError, match=rf"\.pr_agent\.toml: .*{message}"):
        build('preset = "pr-agent"', {".pr_agent.toml": settings})
