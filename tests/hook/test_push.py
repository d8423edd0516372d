"""Real pushes, under real pre-commit."""

import re
import sys

from tests.hook.team import BLOCKED, GOOD, LAZY, PROMPT, REWORDED, UNRELATED, local_hook


def assert_blocked(push, words=BLOCKED):
    assert not push.landed, push.said
    assert words in push.said


def test_a_first_push_is_held_to_the_floors(new_team):
    team = new_team().use_pre_commit()
    team.commit(LAZY)
    assert_blocked(team.push(), "FAIL")
    team.commit({PROMPT: GOOD})
    push = team.push()
    assert push.landed, push.said
    assert push.calls


def test_a_new_branch_is_compared_with_where_it_forked(team):
    team.git("switch", "-c", "feature")
    team.commit(LAZY)
    team.commit(UNRELATED)
    assert_blocked(team.push(), f"{PROMPT} {BLOCKED}")


def test_a_force_push_that_drops_an_improvement(team):
    team.publish(LAZY).publish(REWORDED)
    team.git("reset", "--hard", "HEAD~1")
    assert_blocked(team.push("--force", "origin", "main"))


def test_a_force_push_over_a_tip_that_was_never_fetched(team):
    team.publish(LAZY).publish(REWORDED).clone("other").publish(UNRELATED)
    team.git("reset", "--hard", "HEAD~1")
    team.commit({"notes.txt": "Mine."})
    push = team.push("--force", "origin", "main")
    assert_blocked(push)
    assert "git fetch" in push.said


def test_a_tag_that_brings_its_own_commits(team):
    team.commit({"prompts/tone.j2": "Be LAZY."})
    team.git("tag", "-a", "-m", "Release", "v1")
    assert_blocked(team.push("origin", "v1"), f"prompts/tone.j2 {BLOCKED}")


def test_a_branch_that_is_not_checked_out(team):
    team.git("switch", "-c", "feature")
    team.commit(team.config(prompt="new.j2") | {"new.j2": "LAZY {{ diff }}"})
    team.git("switch", "main")
    assert_blocked(team.push("origin", "feature"))


def test_a_deleted_prompt(team):
    team.commit({PROMPT: None})
    assert_blocked(team.push(), "no such file")


def test_a_renamed_prompt(team):
    team.git("mv", PROMPT, "prompts/moved.j2")
    team.commit({})
    assert_blocked(team.push(), "no such file")
    team.commit(team.config(prompt="prompts/moved.j2"))
    push = team.push()
    assert (push.landed, push.calls) == (True, 0)


def test_a_dirty_working_tree_is_not_what_is_pushed(team):
    team.commit(LAZY)
    team.write(REWORDED)
    team.git("add", PROMPT)
    team.write({"prompts/tone.j2": "Unstaged.", "untracked.txt": ""})
    assert_blocked(team.push())

    team.git("reset", "--hard", "origin/main")
    team.commit(UNRELATED)
    team.write(LAZY | {"canary.toml": "not TOML"})
    team.git("add", "-u")
    push = team.push()
    assert (push.landed, push.calls) == (True, 0)


def test_a_linked_worktree(team):
    team.git("worktree", "add", "-b", "feature", "../linked")
    linked = team.at(team.root.parent / "linked")
    linked.commit(LAZY)
    before = team.state()
    assert_blocked(linked.push())
    assert team.state() == before


def test_a_shallow_clone(bare_team):
    shallow = bare_team.publish(UNRELATED).clone("shallow", "--depth=1").use_pre_commit()
    shallow.git("switch", "-c", "feature")
    shallow.commit(LAZY)
    assert_blocked(shallow.push())


def test_a_sha256_repository(new_team):
    team = new_team("--object-format=sha256").publish().use_pre_commit()
    team.git("switch", "-c", "feature")
    team.commit(LAZY)
    assert_blocked(team.push())


def test_an_outage_is_shown_although_the_push_lands(team):
    team.commit(LAZY)
    team.endpoint.__exit__()
    push = team.push()
    assert push.landed
    assert "NOT CHECKED" in push.said


def test_the_commit_hook_reads_the_index(bare_team):
    team = bare_team
    team.commit({".pre-commit-config.yaml": local_hook("canary-commit")})
    team.use_pre_commit("pre-commit").write(LAZY | UNRELATED)
    team.git("add", PROMPT, "app.py")

    partial = team.attempt("git", "commit", "-m", "Only the app", "app.py")
    assert (partial.landed, partial.calls) == (True, 0)

    team.write(REWORDED)
    before = team.state()
    assert_blocked(team.attempt("git", "commit", "-m", "The staged prompt"))
    assert team.state() == before


def test_progress_reaches_the_terminal_while_pre_commit_holds_the_output(team):
    team.commit(REWORDED)
    # The push's own streams go nowhere, so whatever the terminal shows was written straight to it.
    in_terminal = "import pty; pty.spawn(['sh', '-c', 'git push origin HEAD >/dev/null 2>&1'])"
    shown = team.attempt(sys.executable, "-c", in_terminal, env={"TERM": "xterm"})
    assert re.search(r"\d+/(\d+|\?)", shown.said)
    assert team.remote.git("rev-parse", "main") == team.git("rev-parse", "HEAD")
