"""Which old commit each pushed ref is compared with."""

import pytest

from canary.hook.updates import listed_updates
from canary.system.errors import UsageError
from canary.system.git import Repository
from tests.hook.team import LAZY, REWORDED, UNRELATED

NULL = "0" * 40
UNKNOWN = "1" * 40


@pytest.fixture
def updates(bare_team):
    def pairs(lines, remote="origin"):
        found = listed_updates(Repository(bare_team.root), remote, lines)
        return [(update.old and update.old.object_id, update.new.object_id) for update in found]

    return pairs


def test_a_new_branch_is_not_blamed_for_what_it_merged(bare_team, updates):
    bare_team.git("branch", "feature")
    landed = bare_team.publish(LAZY).git("rev-parse", "HEAD")
    bare_team.git("switch", "feature")
    bare_team.commit(UNRELATED)
    bare_team.git("merge", "main")
    head = bare_team.git("rev-parse", "HEAD")
    assert updates(f"HEAD {head} refs/heads/feature {NULL}\n") == [(landed, head)]


def test_each_kind_of_line(bare_team, updates):
    tip, head = bare_team.git("rev-parse", "HEAD"), bare_team.commit(REWORDED)
    bare_team.git("tag", "-a", "-m", "Release", "v1")
    tag, blob = bare_team.git("rev-parse", "v1", "HEAD:canary.toml").split()
    orphan = bare_team.git("commit-tree", "-m", "Root", "HEAD^{tree}")
    expected = {
        f"HEAD@{{1 second ago}} {head} refs/heads/main {tip}\r\n": [(tip, head)],
        f"main {head} refs/heads/main {tip}\nv1 {tag} refs/tags/v1 {NULL}\n": [(tip, head)],
        f"main {head} refs/heads/main {UNKNOWN}\n": [(tip, head)],
        f"main {head} refs/heads/never-fetched {UNKNOWN}\n": [(tip, head)],
        f"orphan {orphan} refs/heads/orphan {NULL}\n": [(None, orphan)],
        f"old {tip} refs/tags/already-there {NULL}\n": [],
        f"(delete) {NULL} refs/heads/main {tip}\n": [],
        f"key {blob} refs/tags/key {NULL}\n": [],
        f"notes {orphan} refs/notes/commits {NULL}\n": [],
        "": [],
    }
    assert {lines: updates(lines) for lines in expected} == expected


def test_a_fork_that_was_never_fetched_borrows_what_other_remotes_have(bare_team, updates):
    tip, head = bare_team.git("rev-parse", "HEAD"), bare_team.commit(UNRELATED)
    assert updates(f"main {head} refs/heads/main {NULL}\n", "https://example.com/fork.git") == [(tip, head)]


def test_with_no_input_and_no_url_head_is_judged(bare_team):
    bare_team.commit(LAZY)
    ran = bare_team.canary("hook")
    assert (ran.returncode, "only at HEAD" in ran.stdout) == (1, True)


@pytest.mark.parametrize("lines", ["main\n", f"main {UNKNOWN} refs/heads/main {NULL}\n"])
def test_input_that_git_did_not_write(updates, lines):
    with pytest.raises(UsageError, match="hook"):
        updates(lines)
