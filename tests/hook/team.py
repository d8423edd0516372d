"""A repository with a reviewer, a bare remote, and a scripted model that a prompt can make lazy."""

import json
import shlex
import sys
from dataclasses import dataclass

import yaml

from canary.model.case import Case, Location
from canary.model.diff import Change
from canary.sources.folder import write_set
from tests.support.endpoint import CLEAN
from tests.support.repo import PROJECT, Repo, run

PROMPT = "prompts/review.j2"
GOOD = "Review this.\n{{ diff }}\n{% include 'tone.j2' %}"
REWORDED = {PROMPT: GOOD.replace("Review this", "Please review this")}
LAZY = {PROMPT: GOOD.replace("Review this", "Be LAZY")}
UNRELATED = {"app.py": "print('hello')\n"}
BLOCKED = "made the reviewer worse"
HOOK = shlex.join([sys.executable, "-m", "canary", "hook"])

BUG = json.dumps({"verdict": "bug", "location": "app.py:1", "explanation": "Planted."})


def scripted_model(request):
    return BUG if "BROKEN" in request.text and "LAZY" not in request.text + request.body["model"] else CLEAN


def marked_diff(text):
    return f"diff --git a/app.py b/app.py\n--- a/app.py\n+++ b/app.py\n@@ -1 +1 @@\n-x = 0\n+x = {text}\n"


def write_marked_set(folder):
    def case(site, expected):
        change = Change(marked_diff(f"{'BROKEN' if expected == 'bug' else 'SOUND'}_{site}"), {"app.py": "x = 0\n"})
        defect = ("null-check", "off-by-one", "swallowed-error")[site % 3]
        about = (expected, defect, "python", "edit", "proven", f"site{site}")
        return Case(f"{expected}{site}", f"pair{site}", *about, change, Location("app.py", 1, 1))

    write_set(folder, [case(site, expected) for site in range(36) for expected in ("bug", "clean")])


def local_hook(hook_id):
    """The shipped hook's definition, run from this environment so that no test waits for an install."""
    hook = next(
        hook for hook in yaml.safe_load((PROJECT / ".pre-commit-hooks.yaml").read_text()) if hook["id"] == hook_id
    )
    hook |= {"language": "system", "entry": hook["entry"].replace("canary hook", HOOK)}
    return yaml.safe_dump({"repos": [{"repo": "local", "hooks": [hook]}]})


@dataclass
class Attempt:
    landed: bool
    said: str
    """All output, on one line."""
    calls: int


class Team(Repo):
    def __init__(self, root, remote, endpoint, cases):
        super().__init__(root)
        self.remote, self.endpoint, self.cases = remote, endpoint, cases

    @classmethod
    def create(cls, folder, endpoint, cases, *options):
        remote = Repo.create(folder / "remote.git", "--bare", *options)
        team = cls(Repo.create(folder / "work", *options).root, remote, endpoint, cases)
        team.git("remote", "add", "origin", remote.root)
        files = {PROMPT: GOOD, "prompts/tone.j2": "Be brief.", ".pre-commit-config.yaml": local_hook("canary")}
        team.commit(team.config() | files)
        return team

    def at(self, root):
        return Team(root, self.remote, self.endpoint, self.cases)

    def clone(self, name, *options):
        self.git("clone", "-q", *options, self.remote.root.as_uri(), self.root.parent / name)
        return self.at(self.root.parent / name)

    def config(self, reviewer="", cases="", gate="", prompt=PROMPT, model='"coder-1"'):
        text = f'[reviewer]\nbase_url = "{self.endpoint.url}"\nmodel = {model}\nprompt = "{prompt}"\n{reviewer}\n'
        return {"canary.toml": f'{text}[cases]\ndir = "{self.cases}"\n{cases}\n[gate]\n{gate}\n'}

    def publish(self, files=None):
        """Put a commit on the remote without the hook."""
        if files:
            self.commit(files)
        self.git("push", "-q", "--no-verify", "-u", "origin", "HEAD")
        return self

    def use_pre_commit(self, stage="pre-push"):
        installed = run("pre-commit", "install", "-t", stage, cwd=self.root)
        assert installed.returncode == 0, installed.stdout
        return self

    def use_native_hook(self):
        self.write({".git/hooks/pre-push": f'#!/bin/sh\nexec {HOOK} "$@"\n'})
        (self.root / ".git/hooks/pre-push").chmod(0o755)
        return self

    def push(self, *arguments):
        """Run `git push`, and see that the hook left the repository as it was."""
        before, remote_before = self.state(), self.remote.git("for-each-ref")
        attempt = self.attempt("git", "push", *(arguments or ("origin", "HEAD")))
        assert self.state() == before
        assert attempt.landed == (self.remote.git("for-each-ref") != remote_before), attempt.said
        return attempt

    def attempt(self, *command, **options):
        calls = len(self.endpoint.requests)
        result = run(*command, cwd=self.root, **options)
        said = " ".join((result.stdout + result.stderr).split())
        return Attempt(result.returncode == 0, said, len(self.endpoint.requests) - calls)

    def state(self):
        paths = (path for path in self.root.rglob("*") if path.is_file() and ".git" not in path.parts)
        views = ("config --list --local", "ls-files --stage", "for-each-ref refs/heads refs/tags refs/stash", "log -1")
        return {path: path.read_bytes() for path in paths}, [self.git(*view.split()) for view in views]
