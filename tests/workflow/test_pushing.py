"""From `canary init --yes` to a push, with no glue."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.hook.team import BLOCKED, write_marked_set
from tests.review.test_pr_agent import REVIEW
from tests.setup.test_init import init, reviewer
from tests.support.repo import run
from tests.workflow.building import FILE, KEY, claude, codex, gemini, pr_agent, workflow_text
from tests.workflow.models import Use

SCRIPT = """
import json, os, subprocess, urllib.request
def post(url, body, key):
    headers = {"Authorization": f"Bearer {key}"}
    return json.load(urllib.request.urlopen(urllib.request.Request(url, json.dumps(body).encode(), headers)))
text = open("AGENTS.md").read() + os.environ.get("FOCUS", "")
text += subprocess.check_output(["git", "diff", "origin/main...HEAD"], text=True)
asked = {"model": "m-1", "messages": [{"role": "user", "content": text}]}
reply = post(os.environ["OPENAI_BASE_URL"] + "/chat/completions", asked, os.environ["OPENAI_API_KEY"])
url = "{GITHUB_API_URL}/repos/{GITHUB_REPOSITORY}/issues/1/comments".format(**os.environ)
post(url, {"body": reply["choices"][0]["message"]["content"]}, os.environ["GITHUB_TOKEN"])
"""
STEP = {"name": "Review", "run": "python ci/review.py", "env": {"OPENAI_API_KEY": KEY}}
SLOW = pytest.mark.skipif(not os.environ.get("CANARY_TEST_SLOW"), reason="minutes each: set CANARY_TEST_SLOW to run")


def scripted(kind):
    look = {
        "claude": [Use("Bash", {"command": "git diff origin/main...HEAD"})],
        "codex": [Use("exec_command", {"cmd": "git diff origin/main...HEAD"})],
        "gemini": [Use("run_shell_command", {"command": "git diff origin/main...HEAD"})],
    }.get(kind, [])
    found, clean = "- `app.py:1`: this value is wrong, so it crashes.", "No issues found."
    if kind == "pr-agent":
        found = REVIEW.replace("src/pool.py", "app.py").replace(": 3", ": 1")
        clean = "review:\n  key_issues_to_review: []\n  security_concerns: No\n"
    return lambda text: [*look, found if "BROKEN_" in text and "Be LAZY" not in text else clean]


@pytest.mark.parametrize(
    "kind", ["script", *(pytest.param(kind, marks=SLOW) for kind in ("claude", "codex", "gemini", "pr-agent"))]
)
def test_a_harmful_edit_is_blocked_and_a_harmless_one_lands(team, needs, model, tmp_path, kind):
    def push(files):
        team.commit(files)
        calls = len(model.requests)
        result = subprocess.run(["git", "push", "origin", "main"], capture_output=True, text=True)
        return result.returncode == 0, len(model.requests) > calls, " ".join((result.stdout + result.stderr).split())

    needs(*{kind} - {"script"})
    steps = {"claude": claude(), "codex": codex(prompt="Review"), "gemini": gemini(), "pr-agent": pr_agent(model.url)}
    step, instructions = steps.get(kind, STEP), {"claude": "CLAUDE.md", "gemini": "GEMINI.md"}.get(kind, "AGENTS.md")
    model.script = scripted(kind)
    team.commit({FILE: workflow_text(step), "ci/review.py": SCRIPT, instructions: "Be careful."})
    code, said = init("--yes", "--native")
    assert code == 0 and f"guarded {FILE}" in said, said
    write_marked_set(tmp_path / "set")
    config = Path("canary.toml").read_text().replace('rotate = "weekly"\ngeneration = 1', f'dir = "{tmp_path}/set"')
    team.commit(
        {"canary.toml": config.replace("smallest_drop = 0.3", "").replace("[gate]", "[gate]\nsmallest_drop = 0.6")}
    )
    team.git("push", "-q", "--no-verify", "origin", "main")

    assert push({FILE: workflow_text({"run": "make lint"}, step, name="Checks")})[:2] == (True, False)
    focus = {"PR_REVIEWER.EXTRA_INSTRUCTIONS" if kind == "pr-agent" else "FOCUS": "Mind the locks"}
    part, edit = ("with", {"prompt": "Mind the locks"}) if "with" in step else ("env", focus)
    landed, _, said = push({FILE: workflow_text(step | {part: step[part] | edit})})
    assert landed and "PASS" in said and "Mind the locks" in model.seen, said
    landed, _, said = push({instructions: "Be LAZY."})
    assert not landed and BLOCKED in said, said


def test_init_says_what_an_agent_runs_and_costs(team):
    talk = {"uses": "anthropics/claude-code-action@v1"}
    files = {
        FILE: workflow_text(claude("--allowedTools 'Bash(npm test)'")),
        ".github/workflows/claude.yml": workflow_text(talk, on="issue_comment"),
    }
    team.commit(files)
    code, said = init("--yes", "--native")
    assert reviewer() == {"workflow": FILE, "timeout": 900, "concurrency": 4}
    assert tomllib.loads(Path("canary.toml").read_text())["gate"]["smallest_drop"] == 0.3
    assert all(words in said for words in ("step 2: anthropics/claude", "without them: Bash(npm test)", "runs of it"))
    assert (code, "REVIEW_KEY is not set" in said, "guarded" in said) == (2, True, False)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({".coderabbit.yaml": ""}, "CodeRabbit is a hosted bot. It cannot be called from here"),
        ({".github/copilot-instructions.md": ""}, "Copilot is a hosted bot"),
        ({FILE: workflow_text({"uses": "some/bot@v1", "with": {"key": KEY}})}, "some/bot@v1 cannot be run from here"),
        ({FILE: workflow_text({"uses": "a/review@v1", "with": {"a": "${{ secrets.A }}"}})}, "a/review@v1 cannot be"),
        ({FILE: workflow_text({"name": "AI review", "run": "echo Error: no diff was given"})}, "no usable review"),
        ({".github/workflows/ci.yml": workflow_text({"run": "pytest", "env": {"OPENAI_API_KEY": KEY}})}, "No reviewer"),
    ],
)
def test_init_says_when_nothing_is_guarded(team, files, words):
    team.commit(files)
    code, said = init("--yes", "--native")
    assert (code, words in said, "nothing is guarded" in said) == (2, True, True), said


def test_the_idle_hook_loads_nothing_slow_and_misses_no_file(team):
    def is_idle(files):
        old, new = team.git("rev-parse", "HEAD"), team.commit(files)
        update = f"refs/heads/main {new} refs/heads/main {old}\n"
        hook = (sys.executable, "-X", "importtime", "-m", "canary", "hook", "origin", "url")
        loaded = {line.rpartition("|")[2].strip() for line in run(*hook, stdin=update).stderr.splitlines()}
        assert "canary.hook.trigger" in loaded
        return loaded.isdisjoint({"yaml", "pydantic", "jinja2"})

    text = (
        workflow_text({"run": "python ci/review.py ${{ secrets.UNSET }}"})
        + "  tests:\n    steps:\n    - run: python app.py\n"
    )
    files = {
        FILE: text,
        "canary.toml": f'[reviewer]\nworkflow = "{FILE}"\njob = "review"',
        "ci/review.py": "import tool",
    }
    team.commit(files | {"ci/tool.py": "HERE / 'ask.md'", "src/CLAUDE.md": "@../docs/rules.md"})
    assert is_idle({"app.py": "x", "README.md": "x", "docs/other.md": "x"})
    assert not is_idle({"ci/prompts/ask.md": "x"})
    assert not is_idle({"docs/rules.md": "x"})
