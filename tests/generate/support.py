"""Two small templates of the tests' own, so that the engine is tested apart from the bundled ones."""

import tempfile
from pathlib import Path

import yaml

from canary.config.cases import CasesConfig
from canary.plant.recipe import Recipe
from canary.plant.template import Template, read_template
from canary.sources.folder import read_set
from canary.sources.generation import generate
from canary.system.git import Repository
from canary.system.tree import FolderTree
from tests.support.repo import SAMPLES, run, write_files

_TREE = FolderTree(SAMPLES / "templates")
TEMPLATES = [read_template(_TREE, path) for path in _TREE.entries]
TEMPLATE_FILES = {f"own/{path}": _TREE.content(path) for path in _TREE.entries}
CONFIG = '[cases]\nrepo = "."\ntemplates = "own"\ndefects = ["late-guard", "long-range"]\n'


def guard(name):
    return (
        f"def {name}(users, wanted):\n"
        "    record = users.get(wanted)\n"
        "    if record is None:\n"
        "        return False\n"
        "    record.notify()\n"
        "    return True\n"
    )


def loop(name):
    return (
        f"def {name}(numbers):\n"
        "    total = 0\n"
        "    for index in range(len(numbers)):\n"
        "        total += numbers[index]\n"
        "    return total\n"
    )


def module(guards=2, loops=2):
    return "\n\n".join([*(guard(f"send_{n}") for n in range(guards)), *(loop(f"add_{n}") for n in range(loops))])


def template(**fields):
    """The long-range template, with some fields changed."""
    return Template.model_validate(yaml.safe_load(_TREE.text("long-range.yaml")) | fields)


def make(repo, *, seed="seed", epoch="1", templates=TEMPLATES, proving=None, **settings):
    """The cases of a new set, and its summary."""
    tree = Repository.at(repo.root).tree("HEAD") if repo else None
    with tempfile.TemporaryDirectory() as scratch:
        summary = generate(
            Recipe(tree, templates, CasesConfig(**settings), seed.encode(), epoch, proving),
            Path(scratch),
            balanced=False,
        )
        return read_set(Path(scratch)).cases, summary


def applied(case):
    """The defect's file once real git has applied the diff. Also checks that git can take it back."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "work")
        folder.mkdir()
        write_files(folder, {**case.change.base, "../case.diff": case.change.diff})
        forward = run("git", "apply", "../case.diff", cwd=folder)
        assert forward.returncode == 0, forward.stderr + case.change.diff
        result = (folder / case.location.path).read_bytes().decode()
        back = run("git", "apply", "--reverse", "../case.diff", cwd=folder)
        assert back.returncode == 0, back.stderr
        assert {path: (folder / path).read_bytes().decode() for path in case.change.base} == case.change.base
        return result


def located(case):
    """The lines that the answer key points at."""
    return "\n".join(applied(case).split("\n")[case.location.start_line - 1 : case.location.end_line])


def bugs(cases):
    return [case for case in cases if case.expected == "bug"]


def folder_bytes(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
