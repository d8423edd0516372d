"""What git is about to do, as pairs of snapshots: the one that stands, and the one that would take its place."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from canary.system.errors import UsageError
from canary.system.git import Repository


@dataclass(frozen=True)
class Snapshot:
    object_id: str
    """A commit or, for staged changes, a tree."""
    name: str = field(compare=False)


@dataclass(frozen=True)
class Update:
    old: Snapshot | None
    """None when nothing stands yet."""
    new: Snapshot
    note: str | None = field(default=None, compare=False)
    """Why `old` is not what the user would expect."""
    merged: tuple[Snapshot, ...] = field(default=(), compare=False)
    """For a new branch, the other commits of the remote's that it has merged."""

    @property
    def standing(self) -> tuple[Snapshot, ...]:
        return (self.old, *self.merged) if self.old else ()


def listed_updates(repository: Repository, remote: str, lines: str) -> list[Update]:
    """Every ref that git lists on a pre-push hook's standard input."""
    updates = dict.fromkeys(_listed(repository, lines, _Remote(repository, remote)))
    return [update for update in updates if update.old != update.new]


def staged_update(repository: Repository) -> Update:
    head = repository.commit_id("HEAD")
    return Update(Snapshot(head, "HEAD") if head else None, Snapshot(repository.run("write-tree"), "staged"))


def proposed_update(repository: Repository, base: str) -> Update:
    return Update(Snapshot(repository.tree(base).commit, base), _commit(repository.tree("HEAD").commit))


def announced_updates(repository: Repository, environment: Mapping[str, str]) -> list[Update]:
    """The one ref that pre-commit or prek tells of. On a push that holds a root commit, it gives only the branch."""
    revision = environment.get("PRE_COMMIT_TO_REF") or environment["PRE_COMMIT_LOCAL_BRANCH"]
    ref = environment.get("PRE_COMMIT_REMOTE_BRANCH", "")
    remote = _Remote(repository, environment.get("PRE_COMMIT_REMOTE_NAME", "origin"))
    new = _pushed(repository, revision, ref)
    if new is None:
        return []
    fetched = remote.last_fetched(ref)
    start = environment.get("PRE_COMMIT_FROM_REF", "")
    if _is_null(start):
        return [_unknown_tip(fetched, new) if fetched else remote.branching(new)]
    old = _commit(repository.tree(start).commit)
    # For a new branch it gives the parent of the first new commit, which is older than what the branch has merged.
    if not fetched and "PRE_COMMIT_REMOTE_NAME" in environment and old.object_id in remote.boundary(new):
        return [remote.branching(new)]
    if fetched == old:
        return [Update(fetched, new)]
    # Where it lacks the remote's tip, pre-commit gives the fork point, which hides what a force push drops.
    if fetched and repository.ask("merge-base", "--is-ancestor", old.object_id, fetched.object_id) is not None:
        return [_unknown_tip(fetched, new), Update(old, new)]
    return [Update(old, new)]


def unpushed_update(repository: Repository, remote: str) -> Update:
    """What pushing the current branch would do."""
    known, new = _Remote(repository, remote), _commit(repository.tree("HEAD").commit)
    fetched = known.last_fetched(repository.ask("symbolic-ref", "--quiet", "HEAD") or "")
    return Update(fetched, new) if fetched else known.branching(new)


def _listed(repository: Repository, lines: str, remote: "_Remote") -> Iterator[Update]:
    for line in filter(str.strip, lines.split("\n")):
        fields = line.rsplit(maxsplit=3)  # The local name is as the user typed it, and may hold spaces.
        if len(fields) != 4:
            raise UsageError(f'standard input: "{line}" is not a line from git. Pass on the pre-push hook\'s input.')
        _, local_id, ref, remote_id = fields
        new = _pushed(repository, local_id, ref)
        if new is None:
            continue
        if _is_null(remote_id):
            yield remote.branching(new)
        elif tip := repository.commit_id(remote_id):
            yield Update(Snapshot(tip, remote.short_name(ref)), new)
        else:
            yield _unknown_tip(remote.last_fetched(ref) or remote.branching(new).old, new)


def _is_null(object_id: str) -> bool:
    return not object_id.strip("0")


def _commit(commit: str) -> Snapshot:
    return Snapshot(commit, commit[:7])


def _pushed(repository: Repository, revision: str, ref: str) -> Snapshot | None:
    """None for what holds no project files: a deletion, git notes, or a tag of something other than a commit."""
    if _is_null(revision) or ref.startswith("refs/notes/"):
        return None
    if commit := repository.commit_id(revision):
        return _commit(commit)
    if repository.ask("cat-file", "-e", "--end-of-options", revision) is None:
        raise UsageError(f'"{revision}" is being pushed, but names nothing here. Check how the hook is called.')
    return None


def _unknown_tip(old: Snapshot | None, new: Snapshot) -> Update:
    return Update(old, new, "The remote's tip is not in this clone. Run `git fetch` to compare with it.")


@dataclass(frozen=True)
class _Remote:
    """What this clone knows of a remote, without calling it."""

    repository: Repository
    name: str

    def short_name(self, ref: str) -> str:
        branch = ref.removeprefix("refs/heads/")
        # The name is a URL when the user pushed to one, and a URL can hold a token.
        return branch if branch == ref or ":" in self.name else f"{self.name}/{branch}"

    def last_fetched(self, ref: str) -> Snapshot | None:
        name = self.short_name(ref)
        commit = self.repository.commit_id(f"refs/remotes/{name}") if ref.startswith("refs/heads/") else None
        return Snapshot(commit, name) if commit else None

    def branching(self, new: Snapshot) -> Update:
        """A new ref, against the latest commits in its history that the remote has."""
        shared = self.boundary(new)
        latest = self.repository.run("merge-base", "--independent", *shared).split() if len(shared) > 1 else shared
        return Update(_commit(latest[0]) if latest else None, new, merged=tuple(map(_commit, latest[1:])))

    def boundary(self, new: Snapshot) -> list[str]:
        """Where the history of `new` meets what this remote has or, failing that, any other."""
        for known in (f"--remotes={self.name}", "--remotes"):
            commits = self.repository.run("rev-list", "--boundary", new.object_id, "--not", known).split()
            if not commits:
                return [new.object_id]
            if shared := [commit[1:] for commit in commits if commit.startswith("-")]:
                return shared
        return []
