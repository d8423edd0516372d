"""The commands of docs/getting-started.md, with a scripted model on loopback in place of each endpoint."""

import json
import re
import shutil

import pytest

from canary.sources.folder import read_set
from tests.support.endpoint import CLEAN
from tests.support.repo import PROJECT, Repo, run

_, *PARTS = re.split(r"^#{2,3} (.+)\n", (PROJECT / "docs/getting-started.md").read_text(), flags=re.MULTILINE)
BLOCKS = {
    title: re.findall(r"```sh\n(.*?)```", text, re.DOTALL) for title, text in zip(PARTS[::2], PARTS[1::2], strict=True)
}


@pytest.fixture
def follow(repo, endpoint, tmp_path):
    repo.git("remote", "add", "origin", Repo.create(tmp_path / "remote.git", "--bare").root)
    repo.commit({"README.md": "Ours\n"})
    repo.git("push", "origin", "main")

    def section(title):
        scripts = [re.sub(r"https?://\S+", endpoint.url, script) for script in BLOCKS[title]]
        variables = {"OPENAI_API_KEY": "test-key", "PRE_COMMIT_HOME": str(tmp_path / "pre-commit")}
        return [run("sh", "-ec", script, cwd=repo.root, env=variables) for script in scripts]

    return section


def assert_all_pass(results):
    assert results
    for result in results:
        assert result.returncode == 0, result.stdout + result.stderr


def obedient_model(repo):
    """Knows the answers, and does as its prompt says."""
    cases = []

    def reply(request):
        cases[:] = cases or [case for kept in repo.root.glob(".git/canary/sets/*/") for case in read_set(kept).cases]
        case = next((case for case in cases if case.change.diff in request.text), None)
        if case is None or case.expected == "clean" or "always answer clean" in request.text:
            return CLEAN
        return json.dumps({"verdict": "bug", "location": f"{case.location.path}:{case.location.start_line}"})

    return reply


def test_ollama_through_to_a_blocked_push(follow, repo, endpoint):
    endpoint.reply = obedient_model(repo)
    for title in ("1. Have a prompt", "Ollama", "3. Score it, and push"):
        assert_all_pass(follow(title))
    blocked, undone = follow("4. See a push blocked")
    assert blocked.returncode == 1
    assert "prompts/review.j2 made the reviewer worse" in blocked.stdout + blocked.stderr
    assert_all_pass([undone])
    assert not any("authorization" in request.headers for request in endpoint.requests)


def test_openai(follow, endpoint):
    assert_all_pass(follow("1. Have a prompt") + follow("OpenAI"))
    [request] = endpoint.requests
    assert request.headers["authorization"] == "Bearer test-key"
    assert request.text.startswith("Review this change")


@pytest.mark.skipif(not shutil.which("pr-agent"), reason="`uv tool install --python 3.12 pr-agent` to run this")
def test_pr_agent(follow, endpoint):
    endpoint.reply = lambda request: "review:\n  key_issues_to_review: []\n  security_concerns: No\n"
    [result] = follow("PR-Agent")
    assert_all_pass([result])
    assert "checked" in result.stdout
    assert endpoint.requests[0].headers["authorization"] == "Bearer test-key"
