import re
from concurrent.futures import ThreadPoolExecutor

from canary import bundled
from canary.cases.manifest import read_set


def test_eight_hooks_at_once_agree_on_one_secret_and_one_set(new_team):
    team = new_team()
    rules = (bundled.TEMPLATES / "baseline.yaml").read_text()
    config = '[reviewer]\nbuiltin = "rules"\nrules = "rules.yaml"\n[cases]\npairs = 24\nlanguages = ["python"]\n'
    team.publish({"canary.toml": config, "rules.yaml": rules}).use_native_hook()
    worktrees = [team.at(team.root.parent / f"worktree{number}") for number in range(8)]
    for worktree in worktrees:
        team.git("worktree", "add", worktree.root)
        worktree.commit({"rules.yaml": rules.replace("message: ", f"message: {worktree.root.name} ", 1)})

    before = team.state()
    with ThreadPoolExecutor(8) as pool:
        pushes = list(pool.map(lambda worktree: worktree.attempt("git", "push", "origin", "HEAD"), worktrees))

    assert team.state() == before
    # A set's folder is named from the secret, so two secrets would leave two sets.
    [kept] = team.root.glob(".git/canary/sets/*/manifest.json")
    for push in pushes:
        assert re.match("PASS|FAIL", push.said), push.said
        assert f"set {read_set(kept.parent).id}" in push.said
