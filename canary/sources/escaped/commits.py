"""A repository's recent commits, as far as escaped bugs need them."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from canary.model.diff import quoted
from canary.plant.scope import source_text
from canary.system.git import CommitTree

RECENT_COMMITS = 10_000
_PULL_REQUEST_COMMITS = 20  # A longer branch is taken for one that reviewed work is merged into.
_COMMITS_PER_FIX = 20
_ABSENT = "000000"
_PLAIN_MODES = {_ABSENT, "100644", "100755"}
# No setting of the user's may change whom a line is blamed on.
_BLAME = (
    *("-c", "core.quotePath=false", "-c", "diff.algorithm=myers", "-c", "diff.indentHeuristic=true"),
    *("blame", "--incremental", "--no-textconv", "--no-ignore-revs-file"),
)


class Touched(NamedTuple):
    path: str
    mode: str
    before: str | None
    after: str | None
    """Blob ids."""


@dataclass(frozen=True)
class Commit:
    id: str
    parent: str
    time: int
    subject: str
    touched: list[Touched]


class Blamed(NamedTuple):
    commit: Commit
    file: Touched
    lines: list[int]
    """0-based, in the file as that commit left it."""


class History:
    """Paths start at the folder that the repository was opened at, and files outside it are not seen."""

    def __init__(self, tip: CommitTree) -> None:
        self.tip, self.repository = tip, tip.repository
        self.prefix = self.repository.run("rev-parse", "--show-prefix")
        self._parents: dict[str, list[str]] = {}
        self._blamer = self.repository

    @cached_property
    def commits(self) -> dict[str, Commit]:
        """Those with one parent, newest first."""
        options = "--encoding=UTF-8", f"--max-count={2 * RECENT_COMMITS}", "--format=%x00%H%x00%P%x00%ct%x00%s%x00"
        fields = self.repository.run("rev-list", *options, self.tip.commit, "--").split("\0")
        about = {}
        for commit, parents, time, subject in zip(*(fields[start::5] for start in range(1, 5)), strict=True):
            self._parents[commit], about[commit] = parents.split(), (int(time or 0), subject)
        return {
            commit: Commit(commit, parent, *about[commit], self._touched(raw))
            for commit, parent, raw in self.repository.raw_history(self.tip.commit, RECENT_COMMITS)
            if commit in about
        }

    def text(self, blob: str | None) -> str | None:
        return blob and source_text(self.repository.blob(blob))

    @contextmanager
    def ready_for(self, fixes: int) -> Iterator[None]:
        """An index covers all of history, so it pays only if that was read to its start and many blames follow."""
        pays = len(self.commits) < _COMMITS_PER_FIX * fixes and len(self._parents) < 2 * RECENT_COMMITS
        with self.repository.indexed(self.tip.commit) if pays else nullcontext(self.repository) as self._blamer:
            yield
        self._blamer = self.repository

    def blame(self, revision: str, path: str, lines: list[int], since: int) -> list[Blamed]:
        """The commits after `since` that wrote any of these 0-based lines, the latest first. Merges are left out."""
        ranges = (f"-L{line + 1},{line + 1}" for line in lines)
        said = self._blamer.ask(*_BLAME, f"--max-age={max(since, 0)}", *ranges, revision, "--", path) or ""
        entries = re.findall(r"(?m)^([0-9a-f]{40,}) (\d+) \d+ (\d+)\n((?:.*\n)*?)filename (.*)", said)
        too_old = {commit for commit, _, _, about, _ in entries if "\nboundary\n" in about}
        written: dict[tuple[str, str], list[int]] = {}
        for commit, first, count, _, name in entries:
            if commit in self.commits and commit not in too_old:
                written.setdefault((commit, name), []).extend(range(int(first) - 1, int(first) - 1 + int(count)))
        return [
            Blamed(self.commits[commit], file, sorted(numbers))
            for (commit, name), numbers in written.items()
            for file in self.commits[commit].touched
            if quoted(self.prefix + file.path) == name
        ]

    def next_change(self, file: Touched) -> tuple[Commit, Touched] | None:
        return self._changes.get((file.path, file.after))

    def last_written(self, blob: str | None) -> int:
        """When a commit last left a file like this, or 0."""
        return self._written.get(blob, 0)

    def landed_together(self, one: str, other: str) -> bool:
        """Whether one short branch brought both commits to the main line."""
        merges, sizes = self._landings
        return one in merges and merges[one] == merges.get(other) and sizes[merges[one]] <= _PULL_REQUEST_COMMITS

    @cached_property
    def _changes(self) -> dict[tuple[str, str | None], tuple[Commit, Touched]]:
        return {(it.path, it.before): (commit, it) for commit in self.commits.values() for it in commit.touched}

    @cached_property
    def _written(self) -> dict[str | None, int]:
        by_time = sorted(self.commits.values(), key=lambda commit: commit.time)
        return {it.after: commit.time for commit in by_time for it in commit.touched}

    @cached_property
    def _landings(self) -> tuple[dict[str, str], Counter[str]]:
        """The commit of the main line that brought in each commit, and how many each brought in."""
        line = [self.tip.commit]
        while self.commits and self._parents.get(line[-1]):
            line.append(self._parents[line[-1]][0])
        merges: dict[str, str] = {}
        for merge in reversed(line):
            waiting = [merge]
            while waiting:
                if (commit := waiting.pop()) not in merges:
                    merges[commit] = merge
                    waiting += self._parents.get(commit, ())
        return merges, Counter(merges.values())

    def _touched(self, raw: list[str]) -> list[Touched]:
        touched = []
        for about, path in zip(raw[::2], raw[1::2], strict=True):
            old_mode, new_mode, old, new, _ = about.removeprefix(":").split()
            if {old_mode, new_mode} <= _PLAIN_MODES and old != new and path.startswith(self.prefix):
                before, after = (None if old_mode == _ABSENT else old), (None if new_mode == _ABSENT else new)
                touched.append(Touched(path.removeprefix(self.prefix), new_mode if after else old_mode, before, after))
        return touched
