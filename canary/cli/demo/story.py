"""The demo's steps, in a scratch repository with a remote and the real hook, on the whole default set."""

import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from canary.cli.demo import stand_in
from canary.cli.init.installing import write_hook_script
from canary.cli.init.origin import own_hook_command
from canary.report.terminal import wrapped
from canary.sources.folder import read_set
from canary.system.errors import UsageError
from canary.system.git import NEUTRAL_ENVIRONMENT, Repository, child_environment

_MARGIN = "   "
_PROMPT = "review.j2"
_PRICES = {"stand-in-large": (3, 15), "stand-in-medium": (0.8, 4), "stand-in-small": (0.1, 0.4)}
_LOOPBACK_ONLY = {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1", "CI": ""}


def story(scratch: Path) -> Iterator[str]:
    """The lines to show, each as soon as it is known."""
    team = Repository.create(scratch / "team")
    yield "1. Make the default set: bugs in the bundled projects, each with a clean twin."
    _canary(team, "generate", "--seed", "demo", "--epoch", "demo", "--out", "../set")
    cases = read_set(scratch / "set").cases
    pairs = Counter(case.difficulty for case in cases if case.expected == "bug")
    yield f"{_MARGIN}{pairs['hard']} hard pairs, and {pairs['plain']} plain ones.\n"
    careful, quiet = stand_in.RECALL["stand-in-large"]["hard"], stand_in.QUIET_RECALL["hard"]
    yield from wrapped(
        f"The reviewers below are scripted stand-ins with made-up prices, not models. The first is set to catch "
        f"{careful:.0%} of hard bugs, and {quiet:.0%} once it is told to be quiet. The cases, the hook and the "
        "decisions are real.",
        _MARGIN,
    )
    with stand_in.serving(cases) as url:
        _adopt(team, url)
        yield "\n2. Reword the prompt, and `git push`.\n"
        yield from _push(team, "Please look for bugs in this change.")
        yield "\n3. Tell the reviewer to cut the noise, and `git push`.\n"
        yield from _push(team, f"Please look for bugs in this change. {stand_in.QUIET}")
        yield "\n4. Would a cheaper model do? `canary compare` takes several.\n"
        team.run("reset", "--quiet", "--hard", "origin/main")
        said = _canary(team, "compare", *(f"model:{model}" for model in _PRICES)).split("\n\n")
        yield "\n\n".join([said[0], said[2], said[3].partition("\n  set")[0]])
    yield "\nTo guard your own reviewer in the same way, run `canary init`."


def _canary(team: Repository, *arguments: str) -> str:
    command = [sys.executable, "-P", "-m", "canary", *arguments]
    variables = child_environment() | NEUTRAL_ENVIRONMENT | _LOOPBACK_ONLY
    done = subprocess.run(command, cwd=team.root, env=variables, capture_output=True, text=True, check=False)
    if done.returncode:
        raise UsageError(f"{done.stdout}{done.stderr}The demo could not run `canary {arguments[0]}`.")
    return done.stdout


def _adopt(team: Repository, url: str) -> None:
    remote = Repository.create(team.root.parent / "remote.git", "--bare")
    team.run("remote", "add", "origin", str(remote.root))
    config = (
        f'[reviewer]\nbase_url = "{url}"\nmodel = "stand-in-large"\nprompt = "{_PROMPT}"\n[cases]\ndir = "../set"\n'
    )
    config += "".join(f"[prices.{model}]\ninput = {a}\noutput = {b}\n" for model, (a, b) in _PRICES.items())
    (team.root / "canary.toml").write_text(config, encoding="utf-8")
    _commit(team, "Find the bugs in this change.")
    team.run("push", "--quiet", "origin", "main")
    write_hook_script(team.common_dir / "hooks" / "pre-push", own_hook_command())


def _commit(team: Repository, instructions: str) -> None:
    (team.root / _PROMPT).write_text(f"{instructions}\n{stand_in.CHANGE_FOLLOWS}{{{{ diff }}}}", encoding="utf-8")
    team.run("add", "--all")
    team.run("commit", "--quiet", "--message", "Change the prompt")


def _push(team: Repository, instructions: str) -> Iterator[str]:
    _commit(team, instructions)
    _, output, errors = team.attempt("push", "--quiet", "origin", "main", environment=_LOOPBACK_ONLY | {"SKIP": ""})
    said = output.decode(errors="replace") + errors
    if not said.startswith(("PASS", "FAIL")):
        raise UsageError(f"{said}\nThe demo's push was not decided.")
    # The decision, its reasons and the table. The rest names a set and cases that will be gone in a moment.
    yield "\n\n".join(said.split("\n\n")[:3])
    landed = team.commit_id("origin/main") == team.commit_id("HEAD")
    yield f"\n{_MARGIN}The push {'landed' if landed else 'was blocked'}."
