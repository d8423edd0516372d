import re
from concurrent.futures import ThreadPoolExecutor

from canary.sources.folder import read_set
from tests.runner.scenes import guarded_functions

RULES = "- {id: eval, language: python, severity: high, message: MESSAGE, rule: {pattern: eval($TEXT)}}\n"


def test_eight_hooks_at_once_agree_on_one_secret_and_one_set(new_team):
    team = new_team()
    config = '[reviewer]\nbuiltin = "rules"\nrules = "rules.yaml"\n[cases]\nrepo = "."\ndefects = ["null-check"]\n'
    team.publish({"canary.toml": config, "rules.yaml": RULES, "users.py": guarded_functions(range(30))})
    team.use_native_hook()
    worktrees = [team.at(team.root.parent / f"worktree{number}") for number in range(8)]
    for worktree in worktrees:
        team.git("worktree", "add", worktree.root)
        worktree.commit({"rules.yaml": RULES.replace("MESSAGE", worktree.root.name)})

    before = team.state()
    with ThreadPoolExecutor(8) as pool:
        pushes = list(pool.map(lambda worktree: worktree.attempt("git", "push", "origin", "HEAD"), worktrees))

    assert team.state() == before
    # A set's folder is named from the secret, so two secrets would leave two sets.
    [kept] = team.root.glob(".git/canary/sets/*/manifest.json")
    for push in pushes:
        assert re.match("PASS|FAIL", push.said), push.said
        assert f"set {read_set(kept.parent).id}" in push.said
