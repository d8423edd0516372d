"""All git access, as commands through GitPython: its object API fails on SHA-256 and reftable repositories."""

import os
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from canary.system.errors import UsageError
from canary.system.tree import Entry, Kind, Tree, inner_path

if TYPE_CHECKING:
    from git import Git

_KINDS: dict[str, Kind] = {"100755": "executable", "120000": "symlink", "160000": "submodule"}
# Each worker has a reader of its own, which would otherwise grow to 96 MB and map all that it has read of a pack.
_FRUGAL = "-c", "core.deltaBaseCacheLimit=2m", "-c", "core.packedGitWindowSize=1m", "-c", "core.packedGitLimit=8m"

# For repositories that we create: no user config or hook applies, and commits say nothing about who or when.
NEUTRAL_ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_TEMPLATE_DIR": "",
    "GIT_AUTHOR_NAME": "dev",
    "GIT_AUTHOR_EMAIL": "dev@example.com",
    "GIT_COMMITTER_NAME": "dev",
    "GIT_COMMITTER_EMAIL": "dev@example.com",
}


class GitError(UsageError):
    """A git command failed."""


class MissingSubmodule(UsageError):
    """This clone lacks the commit that a submodule points to."""

    def __init__(self, path: str, commit: str) -> None:
        super().__init__(
            f"{path}: this clone lacks commit {commit[:7]} of that submodule, so its files cannot be read. "
            "Run `git submodule update --init --recursive` and, if that is not enough, `git fetch` in it."
        )


def _git(folder: Path, environment: Mapping[str, str]) -> "Git":
    try:
        from git import Git
    except ImportError:  # GitPython runs git as it loads.
        raise UsageError("git is not on PATH. Install it.") from None
    git = Git(folder)
    git.update_environment(**environment)
    return git


@cache
def _take_hook_variables() -> dict[str, str]:
    """Move the variables that tie git to one repository out of the environment.

    A hook inherits GIT_DIR and GIT_INDEX_FILE. Left in place, they aim a command in any scratch folder
    at the user's repository.
    """
    if not any(name.startswith("GIT_") for name in os.environ):
        return {}
    names = _git(Path.cwd(), {}).rev_parse("--local-env-vars").split()
    taken = {name: os.environ.pop(name) for name in names if name in os.environ}
    paths = ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE", "GIT_COMMON_DIR")
    return {name: str(Path(value).absolute()) if name in paths else value for name, value in taken.items()}


def child_environment() -> dict[str, str]:
    """The environment for a program that we start: not tied to the user's repository, and without our secret."""
    _take_hook_variables()
    return {name: value for name, value in os.environ.items() if not name.startswith("CANARY_")}


class Repository:
    def __init__(self, root: Path, environment: Mapping[str, str] | None = None) -> None:
        _take_hook_variables()
        self.root = root
        self._environment = {"GIT_OPTIONAL_LOCKS": "0", **(environment or {})}
        self._reading = threading.Lock()
        self._readers: dict[int, Git.AutoInterrupt] = {}

    @classmethod
    def here(cls) -> Self | None:
        """The repository that the user, or their hook, is working in."""
        environment = _take_hook_variables()
        root = cls(Path.cwd(), environment).ask("rev-parse", "--show-toplevel")
        return cls(Path(root), environment) if root else None

    @classmethod
    def at(cls, folder: Path) -> Self:
        """The repository, bare or not, that holds `folder`."""
        if not folder.is_dir():
            raise UsageError(f"{folder}: no such folder. Name a local git repository.")
        repository = cls(folder.resolve())
        try:
            repository.run("rev-parse", "--git-dir")
        except GitError as error:
            raise UsageError(f"{folder}: not a usable git repository ({error}). Commit the code to one.") from None
        return repository

    @classmethod
    def create(cls, folder: Path, *options: str) -> Self:
        """A new scratch repository, on branch `main`."""
        folder.mkdir(parents=True, exist_ok=True)
        repository = cls(folder, NEUTRAL_ENVIRONMENT)
        repository.run("init", "--quiet", "--initial-branch=main", *options)
        return repository

    def attempt(
        self, *arguments: str, environment: Mapping[str, str] | None = None, stdin: bytes = b""
    ) -> tuple[int, bytes, str]:
        """Exit status, output and error text of a git command that may fail."""
        started = self._start(arguments, environment or {})
        output, complaint = started.communicate(stdin)
        return started.returncode, output, os.fsdecode(complaint)

    def _start(self, arguments: Sequence[str], environment: Mapping[str, str]) -> "Git.AutoInterrupt":
        """The process ends when the result is dropped."""
        git = _git(self.root, {**self._environment, **environment})
        # Without -C, GitPython would run the command in the current folder if ours were gone.
        command = ["git", "-C", str(self.root.absolute()), *arguments]
        return git.execute(command, as_process=True, istream=subprocess.PIPE)

    def run(self, *arguments: str, environment: Mapping[str, str] | None = None, stdin: bytes = b"") -> str:
        """The output of a git command, less its last line end."""
        status, output, complaint = self.attempt(*arguments, environment=environment, stdin=stdin)
        if status:
            raise GitError(f"git {arguments[0]}: {complaint.strip()}")
        return os.fsdecode(output).removesuffix("\n")

    def ask(self, *arguments: str) -> str | None:
        """Like `run`, for commands that answer no by failing."""
        try:
            return self.run(*arguments)
        except GitError:
            return None

    def records(self, *arguments: str) -> list[str]:
        """The output of a command that was given `-z`."""
        return self.run(*arguments).split("\0")[:-1]

    def commit_id(self, revision: str) -> str | None:
        return self.ask("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")

    def tree(self, revision: str) -> "CommitTree":
        commit = self.commit_id(revision)
        if commit is None:
            raise UsageError(
                f'{self.root}: "{revision}" names no commit here. Check the name, or commit or fetch first.'
            )
        return CommitTree(self, commit)

    def is_partial(self) -> bool:
        """Whether it was cloned with `--filter`, so that git fetches each old file as it is read."""
        return "true" in (self.ask("config", "--type=bool", "--get-regexp", r"^remote\..*\.promisor$") or "").split()

    def raw_history(self, tip: str, limit: int) -> Iterator[tuple[str, str, list[str]]]:
        """The latest commits that have one parent: each with that parent, and the fields of its raw diff."""
        listing = self.run("rev-list", "--parents", "--min-parents=1", "--max-parents=1", f"-{limit}", tip)
        parents = dict(line.split() for line in listing.splitlines())
        commits = "".join(f"{commit}\n" for commit in parents).encode()
        diffs = self.run("diff-tree", "--stdin", "-r", "-z", "--no-renames", stdin=commits)
        for found in re.finditer(r"(\w+)\0((?::[^\0]+\0[^\0]+\0)*+)", diffs):
            fields = found[2].split("\0")[:-1]
            fields[1::2] = map(sys.intern, fields[1::2])  # A path comes up in many commits.
            yield found[1], parents[found[1]], fields

    @contextmanager
    def indexed(self, tip: str) -> Iterator["Repository"]:
        """The same repository, with a commit-graph that makes blame quicker. Nothing is written into it."""
        objects = self.run("rev-parse", "--path-format=absolute", "--git-path", "objects")
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "info").mkdir()
            Path(folder, "objects").symlink_to(objects)  # Its real path might need quoting.
            Path(folder, "info", "alternates").write_text("objects\n")
            indexed = Repository(self.root, {**self._environment, "GIT_OBJECT_DIRECTORY": folder})
            indexed.attempt("commit-graph", "write", "--stdin-commits", "--changed-paths", stdin=f"{tip}\n".encode())
            yield indexed

    @cached_property
    def common_dir(self) -> Path:
        """The git folder that all worktrees share."""
        return Path(self.run("rev-parse", "--path-format=absolute", "--git-common-dir"))

    def blob(self, object_id: str) -> bytes:
        with self._reading:
            # A forked process must not share its parent's pipes.
            if os.getpid() not in self._readers:
                self._readers[os.getpid()] = self._start([*_FRUGAL, "cat-file", "--batch"], {})
            reader = self._readers[os.getpid()]
            reader.stdin.write(f"{object_id}\n".encode())
            reader.stdin.flush()
            header = reader.stdout.readline().split()
            if len(header) != 3:
                raise GitError(f"{self.root}: object {object_id} is missing. Fetch it, or run git fsck.")
            content: bytes = reader.stdout.read(int(header[2]) + 1)
            return content[:-1]


def would_track(folder: Path) -> bool:
    """Whether `git add` could pick up the files in a folder."""
    around = Repository(folder.resolve())
    inside = around.ask("rev-parse", "--is-inside-work-tree") == "true"
    return inside and bool(around.run("ls-files", "--cached", "--others", "--exclude-standard"))


class CommitTree(Tree):
    """The files of one commit (or tree object), below the folder that the repository was opened at.

    Only what is asked for is listed, which keeps the idle hook quick in a very large repository.
    A path or a folder is followed into submodules, as on disk. `entries` stops at them.
    """

    def __init__(self, repository: Repository, commit: str) -> None:
        self.repository = repository
        self.commit = commit
        self._known: dict[str, Entry | None] = {}
        self._submodules: dict[str, CommitTree | None] = {}

    @cached_property
    def entries(self) -> Mapping[str, Entry]:
        return self._list("-r")

    def entry(self, path: str) -> Entry | None:
        if (entry := self._own(path)) or not (top := self._submodule_around(path)):
            return entry
        return self._inside(top).entry(path[len(top) + 1 :])

    def under(self, folder: str) -> list[str]:
        real = self.resolve(folder)
        if top := self._submodule_around(f"{real}/"):
            return [f"{top}/{path}" for path in self._inside(top).under(real[len(top) + 1 :])]
        paths = []
        for path, entry in self._list("-r", "--", f"{real}/").items():
            paths += self.under(path) if entry.kind == "submodule" and self._submodule(path) else [path]
        return sorted(paths)

    def content(self, path: str) -> bytes:
        if not self._own(path) and (top := self._submodule_around(path)):
            return self._inside(top).content(path[len(top) + 1 :])
        return self.repository.blob(self._object_id(path))

    def _own(self, path: str) -> Entry | None:
        if path not in self._known and "entries" not in vars(self):
            self._known[path] = self._list("--", path).get(path)
        return self._known.get(path)

    def _object_id(self, path: str) -> str:
        entry = self._own(path)
        if entry is None or entry.object_id is None:
            raise KeyError(path)
        return entry.object_id

    def _submodule_around(self, path: str) -> str | None:
        folders = (path[:end] for end, character in enumerate(path) if character == "/")
        return next((each for each in folders if (entry := self._own(each)) and entry.kind == "submodule"), None)

    def _inside(self, path: str) -> "CommitTree":
        if (tree := self._submodule(path)) is None:
            raise MissingSubmodule(path, self._object_id(path))
        return tree

    def _submodule(self, path: str) -> "CommitTree | None":
        if path not in self._submodules:
            # With GIT_DIR given, git cannot take an empty folder for a part of the repository around it.
            stores = (
                Repository(store.parent, {"GIT_DIR": str(store), "GIT_WORK_TREE": str(store.parent)})
                for store in self._stores(path)
                if store.exists()
            )
            commit = self._object_id(path)
            self._submodules[path] = next((CommitTree(each, commit) for each in stores if each.commit_id(commit)), None)
        return self._submodules[path]

    def _stores(self, path: str) -> Iterator[Path]:
        """Where a submodule's objects may be: in its checkout or, when another branch is out, in git's own folder."""
        repository = self.repository
        yield repository.root.absolute() / path / ".git"
        listing = repository.ask("config", "-z", "--blob", f"{self.commit}:.gitmodules", "--list") or ""
        for name in re.findall(rf"(?:^|\0)submodule\.([^\n]+)\.path\n{re.escape(path)}(?=\0)", listing):
            for folder in (repository.run("rev-parse", "--absolute-git-dir"), repository.common_dir):
                yield Path(folder, "modules", inner_path(name))

    def _list(self, *arguments: str) -> dict[str, Entry]:
        found = {}
        for record in self.repository.records("--literal-pathspecs", "ls-tree", "-l", "-z", self.commit, *arguments):
            about, path = record.split("\t", 1)
            mode, kind, object_id, size = about.split()
            if kind != "tree":
                found[path] = Entry(_KINDS.get(mode, "file"), int(size) if size.isdigit() else 0, object_id)
        self._known |= found
        return found
