"""Which changes end at the quick check, and how little that check loads."""

import sys

import pytest

from canary.hook.trigger import is_idle
from canary.hook.updates import Snapshot, Update
from canary.system.git import Repository
from tests.hook.team import UNRELATED

CONFIG = """\
[tool.canary.reviewer]
prompt = "prompts/link.j2"
model = { file = "models.yaml", key = "id" }
temperature = 0
watch = ["guides/**", "*.rules"]
[tool.canary.cases]
pinned = "pinned"
"""
FILES = {
    "pyproject.toml": CONFIG,
    "shared/review.j2": "{% include 'part.j2' %}{% include 'later.j2' ignore missing %}",
    "prompts/part.j2": "",
    "models.yaml": "",
    "guides/style.md": "",
    "shared/guide.md": "",
    "pinned/one/diff.patch": "",
}
CHANGES = {
    "other code": (UNRELATED, True),
    "a file beside the prompt": ({"prompts/notes.txt": "x"}, True),
    "a comment in the config": ({"pyproject.toml": f"# Ours\n{CONFIG}"}, True),
    "another tool's table": ({"pyproject.toml": f"{CONFIG}[tool.ruff]\nfix = true\n"}, True),
    "0 to false": ({"pyproject.toml": CONFIG.replace("= 0", "= false")}, False),
    "the gate": ({"pyproject.toml": f"{CONFIG}[tool.canary.gate]\nmin_recall = 0\n"}, False),
    "a broken config": ({"pyproject.toml": "["}, False),
    "a deleted config": ({"pyproject.toml": None}, False),
    "a config that outranks it": ({"canary.toml": ""}, False),
    "the prompt, behind a symlink": ({"shared/review.j2": "x"}, False),
    "an include": ({"prompts/part.j2": "x"}, False),
    "an include that was missing": ({"prompts/later.j2": "x"}, False),
    "the model's file": ({"models.yaml": "x"}, False),
    "a new watched file": ({"guides/deep/new é.md": "x"}, False),
    "a deleted watched file": ({"guides/style.md": None}, False),
    "a watched file, behind a symlink": ({"shared/guide.md": "x"}, False),
    "a match in any folder": ({"a/b/c.rules": "x"}, False),
    "a dropped pinned case": ({"pinned/one/diff.patch": None}, False),
}


def test_what_is_idle(repo):
    repo.write(FILES)
    (repo.root / "prompts/link.j2").symlink_to("../shared/review.j2")
    (repo.root / "guides/link.md").symlink_to("../shared/guide.md")
    old = repo.commit({})
    found = {}
    for name, (files, _) in CHANGES.items():
        update = Update(Snapshot(old, "old"), Snapshot(repo.commit(files), "new"))
        found[name] = is_idle(Repository(repo.root), update, None)
        repo.git("reset", "--hard", old)
    assert found == {name: idle for name, (_, idle) in CHANGES.items()}


@pytest.fixture
def idle_hook(bare_team):
    bare_team.publish(bare_team.config('watch = ["prompts/**"]', 'pinned = "pinned"'))
    bare_team.commit(UNRELATED)
    return bare_team


def test_the_idle_hook_imports_nothing_slow(idle_hook):
    ran = idle_hook.attempt(sys.executable, "-X", "importtime", "-m", "canary", "hook")
    assert ran.landed
    assert "nothing was asked" in ran.said
    imported = set(ran.said.split())
    assert "canary.system.git" in imported
    assert not imported & {"yaml", "jinja2", "pydantic", "rich", "openai", "asyncio", "sqlite3", "tomlkit"}


def test_the_idle_hook_never_lists_the_whole_repository(idle_hook, tmp_path):
    trace = tmp_path / "trace"
    assert idle_hook.canary("hook", env={"GIT_TRACE": str(trace)}).returncode == 0
    listings = [line for line in trace.read_text().splitlines() if "ls-tree -r" in line]
    assert {line.split()[-1].rstrip("/") for line in listings} == {"prompts", "pinned"}
