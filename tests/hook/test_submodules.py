"""A reviewer whose files are in a submodule."""

import shutil

import pytest

from canary.hook.trigger import is_idle
from canary.hook.updates import Snapshot, Update
from canary.system.git import MissingSubmodule, Repository
from tests.hook.team import BLOCKED, UNRELATED
from tests.support.repo import Repo


def add_submodule(repo, path, files):
    source = Repo.create(repo.root.parent / "source")
    source.commit(files)
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "--name", "some.name", source.root, path)
    repo.git("config", "-f", ".gitmodules", "submodule.some.name.ignore", "all")
    return Repo(repo.root / path)


def move(repo, submodule, files):
    commit = submodule.commit(files)
    repo.git("update-index", "--cacheinfo", f"160000,{commit},{submodule.root.relative_to(repo.root)}")
    return repo.commit({})


def idle(repo, old, new):
    return is_idle(Repository(repo.root), Update(Snapshot(old, "old"), Snapshot(new, "new")), None)


def test_a_push_that_moves_it_to_a_worse_prompt_is_blocked(bare_team):
    team = bare_team.use_native_hook()
    shared = add_submodule(team, "shared", {"p.j2": "Review {{ diff }}"})
    team.publish(team.config(prompt="shared/p.j2"))
    move(team, shared, {"p.j2": "Be LAZY {{ diff }}"})
    team.git("submodule", "deinit", "--force", "shared")  # Its commits stay in git's own folder.
    push = team.push()
    assert (push.landed, f"shared/p.j2 {BLOCKED}" in push.said) == (False, True), push.said


@pytest.mark.parametrize(
    "setting",
    [
        'prompt = "lib/shared/deep/a.j2"',
        'prompt = "including.j2"',
        'command = ["sh", "lib/shared/deep/a.j2"]',
        'watch = ["*.j2"]',
        'watch = ["lib/**/*.j2"]',
        'watch = ["lib/shared/deep/**"]',
        '[cases]\npinned = "lib/shared/deep"',
    ],
)
def test_each_way_of_naming_its_files(repo, setting):
    shared = add_submodule(repo, "lib/shared", {"deep/a.j2": "one"})
    first = repo.commit(
        {"canary.toml": f"[reviewer]\n{setting}\n", "including.j2": "{% include 'lib/shared/deep/a.j2' %}"}
    )
    other_file = move(repo, shared, {"notes.txt": "x"})
    changed = move(repo, shared, {"deep/a.j2": "two"})
    unmoved = repo.commit(UNRELATED)
    assert (idle(repo, first, other_file), idle(repo, other_file, changed)) == (True, False)

    repo.git("submodule", "deinit", "--force", "lib/shared")
    shutil.rmtree(repo.root / ".git/modules")
    assert idle(repo, changed, unmoved)
    with pytest.raises(MissingSubmodule, match=r"^lib/shared: .*git submodule update"):
        idle(repo, other_file, changed)


def test_a_missing_submodule_that_the_reviewer_does_not_use_stops_nothing(repo):
    vendored = add_submodule(repo, "vendor", {"a.c": "one"})
    old = repo.commit({"canary.toml": '[reviewer]\nprompt = "p.j2"\nwatch = ["guides/**"]\n', "p.j2": "{{ diff }}"})
    new = move(repo, vendored, {"a.c": "two"})
    shutil.rmtree(repo.root / ".git/modules")
    assert idle(repo, old, new)
