"""The other ways in: a native hook, prek, lefthook, and an install by pre-commit from a git URL."""

import shutil
import sys

import pytest
import yaml

from tests.hook.team import BLOCKED, LAZY, PROMPT, REWORDED, UNRELATED
from tests.support.repo import PROJECT, Repo


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"`pip install {tool}` to run this")


def assert_guarded(team):
    team.commit(UNRELATED)
    push = team.push()
    assert (push.landed, push.calls) == (True, 0), push.said

    team.commit(LAZY)
    push = team.push()
    assert not push.landed
    assert f"{PROMPT} {BLOCKED}" in push.said

    team.commit(REWORDED)
    push = team.push()
    assert (push.landed, push.calls > 0) == (True, True), push.said


def assert_commands_run_the_users_python(team):
    script = "import sys; sys.exit(f'Run in {sys.prefix}!')"
    config = f'[reviewer]\ncommand = ["python", "review.py"]\n[cases]\ndir = "{team.cases}"\n'
    team.commit({"canary.toml": config, "review.py": script})
    assert f"Run in {sys.prefix}!" in team.push().said


def test_the_native_hook_sees_every_ref(bare_team):
    team = bare_team.use_native_hook()
    team.commit(UNRELATED)
    team.git("switch", "-c", "second")
    team.commit(LAZY)
    team.git("switch", "main")
    push = team.push("origin", "main", "second")
    assert (push.landed, BLOCKED in push.said) == (False, True), push.said
    push = team.push("origin", "main")
    assert (push.landed, push.calls) == (True, 0)


@needs("prek")
def test_prek(bare_team, tmp_path, monkeypatch):
    monkeypatch.setenv("PREK_HOME", str(tmp_path / "prek"))
    assert bare_team.attempt("prek", "install", "--hook-type", "pre-push").landed
    assert_guarded(bare_team)


@needs("lefthook")
def test_lefthook(bare_team):
    team = bare_team
    team.write({"lefthook.yml": "pre-push:\n  scripts:\n    canary.sh:\n      runner: sh\n      use_stdin: true\n"})
    assert team.canary("init", "--yes").returncode == 0
    assert team.publish(UNRELATED).attempt("lefthook", "install").landed
    team.git("switch", "-c", "feature")
    team.commit(LAZY)
    team.git("switch", "main")
    push = team.push("origin", "feature")
    assert (push.landed, BLOCKED in push.said) == (False, True), push.said


def test_pre_commit_installs_the_hook_from_a_git_url(bare_team, tmp_path, monkeypatch):
    """pre-commit builds an environment for it, so this needs a package index."""
    monkeypatch.setenv("PIP_COMPILE", "false")  # Most of the time would go on modules that are never imported.
    source = Repo.create(tmp_path / "source")
    for name in ("canary", "templates", "fixtures-repo"):
        shutil.copytree(
            PROJECT / name, source.root / name, ignore=shutil.ignore_patterns("__pycache__", "node_modules")
        )
    for name in (".pre-commit-hooks.yaml", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(PROJECT / name, source.root)
    repo = {"repo": source.root.as_uri(), "rev": source.commit({}), "hooks": [{"id": "canary"}]}
    bare_team.publish({".pre-commit-config.yaml": yaml.safe_dump({"repos": [repo]})})
    assert_guarded(bare_team.use_pre_commit())
    assert_commands_run_the_users_python(bare_team)
