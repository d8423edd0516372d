"""Reading a workflow, and running its step."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from canary.config.loading import load_config
from canary.config.source import find_source
from canary.config.watch import watched_files
from canary.review.build import build_reviewer
from canary.review.reviewer import ReviewerRejected
from canary.review.workflow.expressions import Unavailable, render
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.tree import FolderTree
from tests.review.asking import CHANGE, ask, ask_many, build
from tests.review.changes import change_of
from tests.workflow.building import COMMENT, FILE, KEY, claude, codex, gemini, lines, pr_agent, workflow, workflow_text

TELL = """python -c 'import json, os
print(json.dumps({"verdict": "clean", "seen": json.dumps(dict(os.environ))[::-1]}))'"""
POST = """
import json, os, urllib.request
from helpers.text import BODY
url = f"https://api.github.com/repos/{os.environ['GITHUB_REPOSITORY']}/issues/{os.environ['PR']}/comments"
assert url.startswith("http://127.0.0.1")
headers = {"Authorization": f"token {os.environ['TOKEN']}"}
urllib.request.urlopen(urllib.request.Request(url, json.dumps({"body": BODY}).encode(), headers))
"""


def environment_of(reviewer):
    review = ask(reviewer)
    assert review.verdict == "clean", review.text
    return json.loads(json.loads(review.text)["seen"][::-1])


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("data.Pull.number", "7"),
        ("data['pull'].missing.deeper || 'it''s }} none'", "it's }} none"),
        ("data.pull.number > 5 && 'big' || 'small'", "big"),
        ("!(data.name == 'APP') || null", ""),
        ("data.pull.number == '7' && data.none == ''", "true"),
        ("join(data.labels.*.name, '+')", "a+b"),
        ("contains(data.labels.*.name, 'B') && startsWith(data.name, 'A')", "true"),
        ("format('{0}/{{{1}}}', data.name, 1.5)", "app/{1.5}"),
        ("fromJSON('[1, false]')[1]", "false"),
        ("toJSON(data.name)", '"app"'),
    ],
)
def test_expressions(expression, expected):
    data = {"name": "app", "pull": {"number": 7}, "labels": [{"name": "a"}, {"name": "b"}]}
    assert render(f"<${{{{ {expression} }}}}>", {"data": data}) == f"<{expected}>"


@pytest.mark.parametrize(
    "expression", ["1 +", "nowhere.x", "hashFiles('a')", "format('{3}')", "!" * 5000 + "true"], ids=range(5)
)
def test_an_expression_that_cannot_be_worked_out_is_refused(expression):
    with pytest.raises(Unavailable, match="cannot be worked out"):
        render(f"${{{{ {expression} }}}}", {})


def test_a_script_runs_as_written_with_what_it_imports(tmp_path):
    env = {"TOKEN": "${{ secrets.GITHUB_TOKEN }}", "PR": "${{ github.event.pull_request.number }}"}
    files = {
        "ci/review.py": POST,
        "ci/helpers/text.py": 'BODY = open("prompts/" + "say.md").read()',
        "ci/prompts/say.md": COMMENT,
    }
    steps = (
        {"name": "Install", "run": f"touch {tmp_path}/ran"},
        {"run": "python review.py", "env": env, "working-directory": "ci"},
    )
    assert lines(ask(workflow(*steps, files=files))) == [("src/pool.py", 3)]
    assert not (tmp_path / "ran").exists()


def test_a_step_gets_the_workflows_variables_and_none_of_the_users(monkeypatch):
    mine = "made-up-login-0123456789"
    for name, value in {
        "GITHUB_TOKEN": mine,
        "BOT": mine,
        "ANTHROPIC_MODEL": "mine",
        "REVIEW_KEY": "key\n",
        "TIER": "2",
    }.items():
        monkeypatch.setenv(name, value)
    env = {
        "A": "${{ env.TOP }}-${{ vars.TIER }}",
        "B": "${{ secrets.ABSENT || secrets.REVIEW_KEY }}",
        "C": "${{ secrets.BOT }}",
    }
    seen = environment_of(
        workflow({"run": TELL, "env": env | {"GH_TOKEN": "${{ secrets.UNSET }}"}}, env={"TOP": "off"})
    )
    assert (seen["A"], seen["B"]) == ("off-2", "key")
    assert seen["C"] == seen["GH_TOKEN"] == seen["GITHUB_TOKEN"] != mine
    assert not {"ANTHROPIC_MODEL", "REVIEW_KEY", "BOT"} & set(seen) and seen["HOME"] != os.environ["HOME"]


def test_a_secret_is_named_when_missing_and_hidden_when_printed(monkeypatch):
    reviewer = workflow({"run": "echo ${{ secrets.ODD_NAME }} >&2; exit 3"})
    with pytest.raises(ReviewerRejected, match="ODD_NAME is not set"):
        ask(reviewer)
    monkeypatch.setenv("ODD_NAME", "made-up-0123456789")
    assert ask(reviewer).text.endswith("status 3: ***")


@pytest.mark.parametrize(
    "ending", ["> review.md", '>> "$GITHUB_STEP_SUMMARY"', '| (echo "review<<END"; cat; echo END) >> "$GITHUB_OUTPUT"']
)
def test_what_a_step_leaves_for_a_later_one_to_post_is_its_output(ending):
    review = ask(workflow({"run": f"echo '{COMMENT}' {ending}\necho 'All good, finished.'"}))
    assert lines(review) == [("src/pool.py", 3)]


def test_cases_do_not_share_a_file_in_tmp():
    script = f"test ! -e /tmp/canary-{os.getpid()}.diff\ntouch /tmp/canary-{os.getpid()}.diff\necho 'No issues found.'"
    assert [review.verdict for review in ask_many(workflow({"run": script}), [CHANGE] * 2)] == ["clean"] * 2


def test_a_change_to_the_steps_own_script_is_reviewed_and_not_run(repo):
    change = change_of(repo, {"review.sh": "exit 7\n"}, {"review.sh": "exit 8\n"})
    assert (
        ask(workflow({"run": "sh review.sh"}, files={"review.sh": "echo No issues found."}), change).verdict == "clean"
    )


PREPARING = [
    ({"id": "pr", "run": 'echo "line=3" >> "$GITHUB_OUTPUT"'}, "${{ steps.pr.outputs.line }}", "steps.pr.outputs.line"),
    ({"id": "pr", "run": 'echo "LINE=3" >> "$GITHUB_ENV"'}, "$LINE", "LINE"),
    ({"id": "pr", "run": "echo 3 > line.txt"}, "$(cat line.txt)", "line.txt"),
]


@pytest.mark.parametrize(("first", "use", "named"), PREPARING)
def test_an_earlier_step_runs_only_if_it_is_listed(first, use, named):
    last = {"name": "Review", "run": f'echo "src/pool.py:{use}: conn may be None, so this crashes."'}
    with pytest.raises(UsageError, match=rf'{named} .*not run.*step = \["pr", "Review"\]'):
        workflow(first, last)
    assert lines(ask(workflow(first, last, more='step = ["pr", "Review"]'))) == [("src/pool.py", 3)]


@pytest.mark.parametrize(
    ("steps", "more", "message"),
    [
        ([claude(track_progress=True)], "", "track_progress cannot be honoured"),
        ([claude(new_input="x")], "", "the input new_input cannot be honoured"),
        ([claude("--bare")], "", "with --bare"),
        ([claude("--append-system-prompt 'open")], "", "claude_args cannot be split"),
        ([claude(settings="{")], "", "settings is not valid JSON"),
        ([claude("--model claude-latest")], "", "floating tag"),
        ([claude(prompt="${{ needs.plan.outputs.focus }}")], "", "prompt: needs.plan.outputs.focus"),
        ([claude(prompt="${{ matrix.focus }}")], "", "matrix.focus"),
        ([claude(prompt="${{ vars.PROMPT }}")], "", "PROMPT is not set"),
        ([codex(**{"prompt-file": "gone.md"})], "", 'prompt-file names "gone.md"'),
        ([gemini(use_gemini_code_assist=True)], "", "the input use_gemini_code_assist"),
        ([pr_agent("", **{"github_action_config.auto_review": "false"})], "", "auto_review is off"),
        ([{"run": "codex exec --yolo Review"}], "", "with --yolo"),
        ([claude() | {"env": {"CLAUDE_CONFIG_DIR": "ci"}}], "", "env.CLAUDE_CONFIG_DIR"),
        (
            [{"run": "git fetch origin main:refs/ours/trunk"}, codex(prompt="See ours/trunk")],
            "",
            "refs/ours/trunk is made",
        ),
        ([{"run": "review", "shell": "pwsh"}], "", "shell: pwsh"),
        ([claude(), codex(prompt="x")], "", "more than one step.*step 2.*step 3"),
        ([{"uses": "someone/reviewer@v1"}], "", "no step that reviews.*someone/reviewer"),
        ([claude()], "step = 1", "uses actions/checkout@v5, which cannot be run"),
        ([claude()], 'job = "other"', 'no job "other".*review'),
    ],
)
def test_what_cannot_be_honoured_is_named(steps, more, message):
    with pytest.raises(UsageError, match=rf"review\.yml.*{message}"):
        workflow(*steps, more=more)


@pytest.mark.parametrize(
    "text", ["", "jobs: 3", "- a", "jobs: {a: {steps: [3]}}", "a: [", "on: {}\njobs: {a: {uses: x}}"]
)
def test_a_file_that_is_no_workflow_is_named(text):
    with pytest.raises(UsageError, match=r"review\.yml"):
        build(f'workflow = "{FILE}"', {FILE: text})


@pytest.mark.parametrize(
    ("step", "package"),
    [
        (claude(), "@anthropic-ai/claude-code"),
        (codex(prompt="x"), "@openai/codex"),
        (gemini(), "@google/gemini-cli"),
        (pr_agent(""), r"pr-agent\[github"),
    ],
)
def test_a_program_that_is_missing_gets_the_command_that_installs_it(tmp_path, monkeypatch, step, package):
    (tmp_path / "git").symlink_to(shutil.which("git"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("REVIEW_KEY", "made-up")
    with pytest.raises(ReviewerRejected, match=f"is not installed. Run: .* install .*{package}"):
        ask(workflow(step))


def test_another_version_than_the_pinned_one_is_refused(tmp_path, monkeypatch):
    (tmp_path / "codex").write_text("#!/bin/sh\necho codex-cli 0.2.0")
    (tmp_path / "codex").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("REVIEW_KEY", "made-up")
    with pytest.raises(ReviewerRejected, match=r"pins codex 0\.1\.0.*@openai/codex@0\.1\.0"):
        ask(workflow(codex(prompt="x", **{"codex-version": "0.1.0"})))


FILES = {
    "CLAUDE.md": "See @docs/rules.md and src/app.py",
    "docs/rules.md": "a",
    "docs/focus.md": "a",
    "src/CLAUDE.md": "a",
    ".claude/commands/review.md": "a",
}
OTHERS = {
    "AGENTS.md": "a",
    "GEMINI.md": "a",
    "README.md": "a",
    "src/app.py": "a",
    "lint.sh": "a",
    "CLAUDE.local.md": "a",
}


def fingerprint(step=None, files=None, before=({"run": "sh lint.sh"},), **top):
    step = step or claude(prompt="Follow docs/focus.md and README.md")
    return workflow(*before, step, files=FILES | OTHERS | (files or {}), **top).identity.fingerprint


def test_only_what_reaches_the_reviewer_changes_its_fingerprint(monkeypatch):
    usual, step = fingerprint(), claude(prompt="Follow docs/focus.md and README.md")
    assert FILES.keys() <= watched_files(find_source(FolderTree(Path.cwd()))).keys()
    monkeypatch.setenv("REVIEW_KEY", "made-up")
    monkeypatch.setattr(sys, "executable", "/elsewhere/python")
    same = [fingerprint(files={path: "b"}) for path in OTHERS]
    same += [fingerprint(before=()), fingerprint(name="Other"), fingerprint(step | {"name": "New", "if": "always()"})]
    same += [fingerprint(step | {"with": step["with"] | {"use_sticky_comment": True}})]
    assert set(same) == {usual}
    other = [fingerprint(files={path: "b"}) for path in FILES]
    other += [fingerprint(claude()), fingerprint(claude("--max-turns 2")), fingerprint(env={"A": "1"})]
    other += [fingerprint(more="unsafe_tools = true")]
    assert len({usual, *other}) == len(other) + 1


def test_a_workflow_as_windows_saves_it_is_the_same_reviewer():
    text = workflow_text(claude(prompt="One\ntwo"), {"run": "true", "env": {"A": KEY}})
    saved = (
        build(f'workflow = "{FILE}"\njob = "review"', {FILE: each})
        for each in (text, "\ufeff" + text.replace("\n", "\r\n"))
    )
    assert len({reviewer.identity.fingerprint for reviewer in saved}) == 1


def test_an_agent_is_granted_only_the_safe_part_of_a_tool():
    reviewer = workflow(
        claude('--dangerously-skip-permissions --allowedTools "Bash(npm test:*),Bash(git:*),Read,mcp__db"')
    )
    assert reviewer.identity.label == "claude m-1 with fewer tools"
    assert {"--dangerously-skip-permissions", "Bash(npm test:*)", "the rest of Bash(git:*)", "mcp__db"} <= set(
        reviewer.program.withheld
    )


def test_instruction_files_reach_a_script_only_if_it_names_them_or_starts_an_agent():
    def matters(script):
        return fingerprint({"run": script}, before=()) != fingerprint({"run": script}, {"AGENTS.md": "b"}, before=())

    assert matters("cat AGENTS.md") and matters("npx @openai/codex exec Review")
    assert not matters("llm -m claude-sonnet-4")


def test_what_only_names_the_pull_request_is_filled_in():
    called = {"workflow_call": {"inputs": {"pr_number": {"required": True}, "focus": {"default": "locks"}}}}
    env = {"A": "${{ inputs.pr_number }} ${{ inputs.focus }}", "B": "${{ needs.find.outputs.head_sha }}"}
    reviewer = workflow({"run": TELL, "env": env}, on=called)
    seen = environment_of(reviewer)
    assert (seen["A"], seen["B"]) == ("1 locks", seen["GITHUB_SHA"])
    assert "inputs.pr_number is taken to be the pull request's number." in reviewer.program.notes


def test_a_codex_that_starts_outside_its_checkout_is_refused(tmp_path, monkeypatch):
    (tmp_path / "codex").touch(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("REVIEW_KEY", "made-up")
    with pytest.raises(ReviewerRejected, match="is outside the checkout"):
        ask(workflow(codex(prompt="x", **{"working-directory": str(tmp_path)})))


def test_what_git_ignores_is_no_part_of_the_reviewer(repo, monkeypatch):
    monkeypatch.chdir(repo.root)
    repo.write({".gitignore": "build/\n.claude/agents/mine.md\n"})
    usual = fingerprint()
    assert fingerprint(files={"build/CLAUDE.md": "a", ".claude/agents/mine.md": "a"}) == usual
    repo.commit({})
    committed = load_config(find_source(Repository.at(repo.root).tree("HEAD")), repo.root)
    assert build_reviewer(committed).identity.fingerprint == usual


def test_a_script_is_found_in_a_quoted_step():
    text = 'on: pull_request\njobs: {a: {steps: [{run: "true\\nci/rev\\\n    iew.sh"}]}}'
    assert "ci/review.sh" in build(f'workflow = "{FILE}"', {FILE: text, "ci/review.sh": "true"}).program.files
