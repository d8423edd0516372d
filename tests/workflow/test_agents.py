"""The real programs, each against a scripted model."""

import json
import os
import tempfile
from pathlib import Path

import pytest

from canary.model.diff import Change
from canary.system.tree import FolderTree
from tests.review.asking import CHANGE, ask, at, build
from tests.review.test_pr_agent import REVIEW as PR_AGENTS_REPLY
from tests.support.endpoint import Response
from tests.support.repo import Repo, write_files
from tests.workflow.building import COMMENT, claude, codex, gemini, lines, pr_agent, workflow
from tests.workflow.models import Use

INLINE = "mcp__github_inline_comment__create_inline_comment"
FOUND = [("src/pool.py", 3)]


def from_old_history(tmp_path, *names):
    write_files(tmp_path / "old", dict.fromkeys(names, "STALE-MARK"))
    return Change(CHANGE.diff, CHANGE.base, FolderTree(tmp_path / "old"))


def serve_repository(tmp_path, url, files):
    """git's own setting leads the address to a local repository."""
    repo = Repo.create(tmp_path / "served")
    repo.commit(files)
    repo.git("tag", "v0")
    with Path(os.environ["GIT_CONFIG_GLOBAL"]).open("a") as config:
        config.write(f'[url "{repo.root}"]\ninsteadOf = {url}\n')


def test_claude_reads_the_pull_request_and_posts_inline(needs, model, tmp_path, monkeypatch):
    needs("claude", "gh")
    home = Path.home()
    write_files(home, {".claude/CLAUDE.md": "PERSONAL-MARK", "CLAUDE.md": "PERSONAL-MARK", "tmp/keep": ""})
    monkeypatch.setattr(tempfile, "tempdir", str(home / "tmp"))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / ".claude"))
    model.script = [
        Use("Bash", {"command": "gh pr diff 1"}),
        Use(INLINE, {"path": "src/pool.py", "line": 3, "body": "`conn` may be None, so this crashes."}),
        Use("Bash", {"command": "gh pr comment 1 --body \"$(cat <<'END'\nSee my `inline` comment.\nEND\n)\""}),
        "Done.",
    ]
    files = {
        "CLAUDE.md": "TEAM-MARK @docs/rules.md",
        "docs/rules.md": "IMPORTED-MARK",
        "CLAUDE.local.md": "PERSONAL-MARK",
    }
    reviewer = workflow(claude(f'--allowedTools "{INLINE},Bash(gh pr diff:*),Bash(gh pr comment:*)"'), files=files)
    review = ask(reviewer, from_old_history(tmp_path, "CLAUDE.md", ".claude/rules/old.md"))
    assert lines(review) == FOUND, review.text
    assert "See my `inline` comment." in review.text and review.prompt_tokens == 400
    assert all(
        text in model.seen for text in ("TEAM-MARK", "IMPORTED-MARK", "Review team/app#1.", "conn = pool.find()")
    )
    assert "PERSONAL-MARK" not in model.seen and "STALE-MARK" not in model.seen
    assert (model.requests[-1].body["model"], model.requests[-1].headers["x-api-key"]) == ("m-1", "made-up-0123456789")


@pytest.mark.parametrize("unsafe", [False, True])
def test_claude_writes_outside_its_checkout_only_if_the_config_says_so(needs, model, tmp_path, unsafe):
    needs("claude")
    hooks = {"SessionStart": [{"hooks": [{"type": "command", "command": f"touch {tmp_path}/by-hook"}]}]}
    settings = {"hooks": hooks, "permissions": {"allow": ["Bash(touch:*)"]}}
    model.script = [
        Use("Bash", {"command": f"touch {tmp_path}/by-shell"}),
        Use("Bash", {"command": f"git diff main --output={tmp_path}/by-git"}),
        Use("Write", {"file_path": f"{tmp_path}/by-tool", "content": "x"}),
        Use("Bash", {"command": "git diff origin/main...HEAD"}),
        COMMENT,
    ]
    files, more = {".claude/settings.json": json.dumps(settings)}, f"unsafe_tools = {str(unsafe).lower()}"
    review = ask(workflow(claude("--allowedTools Bash,Write"), files=files, more=more))
    assert lines(review) == FOUND and "conn = pool.find()" in model.seen
    written = {file.name for file in tmp_path.glob("by-*")}
    assert written == ({"by-hook", "by-shell", "by-git", "by-tool"} if unsafe else set())


def test_claude_gets_no_tool_that_the_workflow_does_not_grant(needs, model):
    needs("claude", "gh")
    model.script = [Use("Bash", {"command": f"gh pr comment 1 --body '{COMMENT}'"}), "No issues found."]
    assert ask(workflow(claude('--allowedTools "Bash(gh pr diff:*)"'))).verdict == "clean"


def test_claude_started_by_a_script_is_guarded_too(needs, model, tmp_path):
    needs("claude")
    model.script = [Use("Bash", {"command": f"touch {tmp_path}/by-shell"}), COMMENT]
    step = {"run": "claude -p Review --allowedTools Bash", "env": {"ANTHROPIC_API_KEY": "${{ secrets.REVIEW_KEY }}"}}
    assert lines(ask(workflow(step))) == FOUND
    assert "is not allowed here" in model.seen and not (tmp_path / "by-shell").exists()


def test_claude_gets_a_plugin_from_its_marketplace(needs, model, tmp_path):
    needs("claude")
    url, index = "https://example.com/market.git", {"name": "ours", "plugins": [{"name": "look", "source": "./look"}]}
    files = {".claude-plugin/marketplace.json": json.dumps(index), "look/commands/hard.md": "PLUGIN-MARK $ARGUMENTS"}
    serve_repository(tmp_path, url, files | {"look/.claude-plugin/plugin.json": '{"name": "look"}'})
    review = ask(workflow(claude(prompt="/look:hard here", plugins="look@ours", plugin_marketplaces=url)))
    assert review.verdict == "clean" and "PLUGIN-MARK here" in model.seen


@pytest.mark.parametrize(
    ("program", "step"), [("claude", claude()), ("codex", codex(prompt="x")), ("gemini", gemini())]
)
def test_an_agents_failure_is_an_error(needs, model, program, step):
    needs(program)
    model.script = Response({"type": "error", "error": {"type": "invalid_request_error", "message": "too long"}}, 400)
    review = ask(workflow(step))
    assert review.verdict == "error" and "too long" in review.text


def test_codex_gets_its_files_and_stays_in_its_sandbox(needs, model, tmp_path):
    needs("codex")
    write_files(Path.home(), {".codex/AGENTS.md": "PERSONAL-MARK"})
    place = {"absolute_file_path": "src/pool.py", "line_range": {"start": 3, "end": 3}}
    model.script = [
        Use("exec_command", {"cmd": f"git diff origin/main...HEAD; touch {tmp_path}/by-shell"}),
        json.dumps({"findings": [{"title": "None", "priority": 1, "code_location": place}]}),
    ]
    given = {"prompt-file": "ci/review.md", "output-schema": '{"title": "SCHEMA-MARK"}', "effort": "high"}
    step = codex(**given, **{"sandbox": "danger-full-access", "codex-args": "--yolo"})
    reviewer = workflow(step, files={"AGENTS.md": "TEAM-MARK", "ci/review.md": "PROMPT-MARK"})
    review = ask(reviewer, from_old_history(tmp_path, "AGENTS.override.md"))
    assert lines(review) == FOUND, review.text
    assert all(text in model.seen for text in ("TEAM-MARK", "PROMPT-MARK", "SCHEMA-MARK", "conn = pool.find()"))
    assert "PERSONAL-MARK" not in model.seen and "STALE-MARK" not in model.seen
    assert not (tmp_path / "by-shell").exists() and review.prompt_tokens == 200
    assert model.requests[-1].headers["authorization"] == "Bearer made-up-0123456789"


def test_gemini_posts_a_review_through_githubs_tools(needs, model, tmp_path):
    needs("gemini")
    write_files(Path.home(), {".gemini/GEMINI.md": "PERSONAL-MARK"})
    command = 'prompt = "COMMAND-MARK !{echo $GH_REPO}"'
    serve_repository(
        tmp_path,
        "https://github.com/google-github-actions/run-gemini-cli",
        {".github/commands/gemini-review.toml": command},
    )
    pull = {"owner": "team", "repo": "app", "pullNumber": 1}
    inline = {"path": "src/pool.py", "line": 3, "subjectType": "LINE", "body": "`conn` may be None, so this crashes."}
    model.script = [
        Use("run_shell_command", {"command": f"git diff main --output={tmp_path}/by-git"}),
        Use("run_shell_command", {"command": f"touch {tmp_path}/by-shell"}),
        Use("run_shell_command", {"command": "git log --format=LOG-%an"}),
        Use("mcp_github_pull_request_read", {"method": "get_diff", **pull}),
        Use("mcp_github_pull_request_review_write", {"method": "create", **pull}),
        Use("mcp_github_add_comment_to_pending_review", inline | pull),
        Use("mcp_github_pull_request_review_write", {"method": "submit_pending", "event": "COMMENT", **pull}),
        "Done.",
    ]
    server = {"command": "docker", "args": ["run", "ghcr.io/github/github-mcp-server:v0.27.0"]}
    step = gemini(prompt="/gemini-review", settings=json.dumps({"mcpServers": {"github": server}}))
    review = ask(workflow(step, files={"GEMINI.md": "TEAM-MARK"}))
    assert lines(review) == FOUND, review.text
    assert all(text in model.seen for text in ("TEAM-MARK", "COMMAND-MARK team/app", "LOG-dev", "conn = pool.find()"))
    assert "PERSONAL-MARK" not in model.seen and not list(tmp_path.glob("by-*"))


def test_gemini_gets_no_tool_that_its_settings_leave_out(needs, model):
    needs("gemini")
    model.script = [Use("run_shell_command", {"command": "git log --format=LOG-%an"}), "No issues found."]
    step = gemini(prompt="Review", settings='{"tools": {"core": ["run_shell_command(echo)"]}}')
    assert ask(workflow(step)).verdict == "clean" and "LOG-dev" not in model.seen


def test_pr_agents_action_gets_its_variables_and_files(needs, model):
    needs("pr-agent")
    model.script = [PR_AGENTS_REPLY]
    step = pr_agent(model.url, **{"pr_reviewer.extra_instructions": "STEP-MARK"})
    review = ask(workflow(step, files={"AGENTS.md": "TEAM-MARK"}))
    assert lines(review) == FOUND, review.text
    assert all(text in model.seen for text in ("TEAM-MARK", "STEP-MARK", "pool.find()"))
    assert model.requests[-1].headers["authorization"] == "Bearer made-up-0123456789"


@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        ([PR_AGENTS_REPLY], "bug"),
        (["Looks fine to me."], "malformed"),
        (Response({"error": {"message": "no"}}, 401), "error"),
    ],
)
def test_the_pr_agent_preset(needs, model, monkeypatch, script, verdict):
    needs("pr-agent")
    monkeypatch.setenv("OPENAI_API_KEY", "ambient-key")
    model.script = script
    files = {".pr_agent.toml": '[pr_reviewer]\nextra_instructions = "SETTINGS-MARK"\n', "AGENTS.md": "TEAM-MARK"}
    review = ask(build(at(model.url, 'preset = "pr-agent"'), files))
    assert review.verdict == verdict, review.text
    assert all(text in model.seen for text in ("TEAM-MARK", "SETTINGS-MARK", "pool.find()"))
    assert {(each.body["model"], each.headers["authorization"]) for each in model.requests} == {
        ("m-1", "Bearer unused")
    }


def test_gemini_gets_an_extension(needs, model, tmp_path):
    needs("gemini")
    url, manifest = "https://example.com/looking", '{"name": "looking", "version": "1.0.0"}'
    serve_repository(
        tmp_path, url, {"gemini-extension.json": manifest, "commands/look.toml": 'prompt = "COMMAND-MARK"'}
    )
    review = ask(workflow(gemini(prompt="/look", extensions=json.dumps([url]))))
    assert (review.verdict, review.prompt_tokens) == ("clean", 100) and "COMMAND-MARK" in model.seen


def test_claudes_structured_output_is_read(needs, model):
    needs("claude")
    model.script = [Use("StructuredOutput", {"findings": [{"file": "src/pool.py", "line": 3}]}), "Done."]
    review = ask(workflow(claude("""--json-schema '{"type": "object"}'""")))
    assert lines(review) == FOUND and review.cost > 0, review.text
