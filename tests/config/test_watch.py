import pytest

from canary.config.source import find_source
from canary.config.watch import watched_files
from canary.system.errors import UsageError
from canary.system.tree import FolderTree
from tests.support.repo import write_files

FILES = {
    "prompts/review.j2": '{%- extends "base.j2" %}{% include ["a.j2", "shared/b.j2"] ignore missing %}',
    "prompts/base.j2": "{% from 'macros.j2' import rule %}{% include 'review.j2' %}",
    "prompts/macros.j2": "",
    "prompts/draft.txt": "",
    "shared/b.j2": "",
    "models.yaml": "",
    "tools/review.py": "",
    "ruff.toml": "",
    ".pr_agent.toml": "",
}
PROMPT = {"prompts/review.j2", "prompts/base.j2", "prompts/macros.j2", "shared/b.j2"}
FOLDER = {path for path in FILES if path.startswith("prompts/")}


def watched(root, reviewer, file="canary.toml"):
    write_files(root, FILES | {file: f"[reviewer]\n{reviewer}\n"})
    return set(watched_files(find_source(FolderTree(root), file)))


@pytest.mark.parametrize(
    ("reviewer", "expected"),
    [
        ('prompt = "prompts/review.j2"', PROMPT),
        ('system = "./prompts/review.j2"', PROMPT),
        ('prompt = "gone.j2"', set()),
        ('model = { file = "models.yaml", key = "id" }', {"models.yaml"}),
        ('model = "models.yaml"', set()),
        ('preset = "pr-agent"', {".pr_agent.toml"}),
        (
            f'command = ["/bin/python", "tools/review.py", "--config=ruff.toml", ".", "..", "{"x" * 300}"]',
            {"tools/review.py", "ruff.toml"},
        ),
        ('watch = ["prompts/**"]', FOLDER),
        ('watch = ["prompts"]', FOLDER),
        ('watch = ["./prompts/"]', FOLDER),
        ('watch = ["/prompts/*", "!*.txt"]', FOLDER - {"prompts/draft.txt"}),
        ('watch = ["b.j2", "**/draft.*"]', {"shared/b.j2", "prompts/draft.txt"}),
    ],
)
def test_what_is_watched(tmp_path, reviewer, expected):
    assert watched(tmp_path, reviewer) == expected


def test_paths_start_at_the_config(tmp_path):
    found = watched(tmp_path, 'rules = "../ruff.toml"\nwatch = ["*.py", "../shared/*"]', "tools/canary.toml")
    assert found == {"ruff.toml", "tools/review.py", "shared/b.j2"}


def test_a_linked_folder_is_followed(tmp_path):
    (tmp_path / "link").symlink_to("shared")
    assert watched(tmp_path, 'watch = ["link/**"]') == {"link/b.j2"}


def test_a_prompt_cannot_be_outside_the_tree(tmp_path):
    with pytest.raises(UsageError, match="leaves its folder"):
        watched(tmp_path / "repo", 'prompt = "../review.j2"')
