"""Real git repositories, and the real `canary` command."""

import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
SAMPLES = PROJECT / "tests" / "samples"
# Commit ids seed the planter's choices, so they must not change with the clock.
_DATES = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), "1700000000 +0000")


def run(*command, cwd=None, env=None, stdin=None):
    """Run a program with this environment's scripts on PATH."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        [str(part) for part in command],
        cwd=cwd,
        env={**os.environ, "PATH": path, **(env or {})},
        input=stdin or "",
        capture_output=True,
        encoding="utf-8",
        timeout=540,
    )


def canary(*arguments, cwd=None, env=None, stdin=None):
    return run(sys.executable, "-m", "canary", *arguments, cwd=cwd, env=env, stdin=stdin)


def write_files(root, files):
    """Write text or bytes exactly as given. None deletes."""
    for name, content in files.items():
        path = root / name
        if content is None:
            path.unlink()
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


class Repo:
    def __init__(self, root):
        self.root = root

    @classmethod
    def create(cls, root, *options):
        root.mkdir(parents=True, exist_ok=True)
        repo = cls(root)
        repo.git("init", "-q", *options)
        return repo

    def git(self, *arguments):
        result = run("git", *arguments, cwd=self.root, env=_DATES)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout.strip()

    def write(self, files):
        write_files(self.root, files)

    def commit(self, files, message="Change"):
        self.write(files)
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "--no-verify", "-m", message)
        return self.git("rev-parse", "HEAD")

    def canary(self, *arguments, env=None, stdin=None):
        return canary(*arguments, cwd=self.root, env=env, stdin=stdin)
