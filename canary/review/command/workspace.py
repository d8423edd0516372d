"""The repository that a program reviews a change in. Nothing in it says where the change came from."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from canary.config.source import ConfigSource
from canary.config.watch import watched_files
from canary.model.diff import Change, FilePatch, apply_patch, base_of, parse_patch
from canary.review.variables import neutral_title
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.tree import PartialTree, Tree

_BRANCH = "change"
_DATES = ("2024-03-04T10:00:00Z", "2024-03-05T10:00:00Z")
# The tree's own .gitattributes must not make the commits differ from the diff.
_VERBATIM = "* -text -filter -ident -working-tree-encoding\n"


class File(NamedTuple):
    content: bytes
    executable: bool = False


@dataclass(frozen=True)
class Workspace:
    folder: Path
    patch: list[FilePatch]

    @property
    def root(self) -> Path:
        return self.folder / "repo"

    @property
    def diff_file(self) -> Path:
        return self.folder / "change.diff"

    @property
    def output_file(self) -> Path:
        return self.folder / "review.json"

    @property
    def touched(self) -> set[str]:
        return {path for file in self.patch for path in (file.old_path, file.new_path) if path}

    def own_file(self, path: str) -> str:
        """Where a file of the reviewer is. A change to that very file must not be the copy that runs."""
        return str(self.folder / "tool" / path) if path in self.touched else path


@asynccontextmanager
async def workspace(change: Change, own_files: Mapping[str, File], source: ConfigSource) -> AsyncIterator[Workspace]:
    with tempfile.TemporaryDirectory() as folder:
        place = Workspace(Path(folder).resolve(), parse_patch(change.diff))
        filling = asyncio.get_running_loop().run_in_executor(None, _fill, place, change, own_files, source)
        try:
            await asyncio.shield(filling)
        finally:
            # A thread cannot be cancelled, and would go on writing into a folder that is being removed.
            await asyncio.wait([filling])
        yield place


def _fill(place: Workspace, change: Change, own_files: Mapping[str, File], source: ConfigSource) -> None:
    around = change.surroundings
    repository = Repository.create(place.root)
    _write(place.root, {".git/info/attributes": File(_VERBATIM.encode())})
    if around:
        # The source tree may hold another revision's reviewer, with files that this one has dropped.
        stale = watched_files(ConfigSource(around, source.file, source.table))
        PartialTree(around, {*stale, *own_files, *place.touched}).copy_to(place.root)
    _write(place.root, {path: file for path, file in own_files.items() if path not in place.touched})
    if place.touched & own_files.keys():
        _write(place.folder / "tool", own_files)
    before = {file.old_path: _base(file, change) for file in place.patch if file.old_path}
    _write(place.root, _as_files(before, around))
    _commit(repository, "Initial commit", _DATES[0])
    repository.run("switch", "--quiet", "--create", _BRANCH)
    for path in before:
        (place.root / path).unlink()
    _write(place.root, _as_files(apply_patch(place.patch, before), around))
    _commit(repository, neutral_title(place.patch), _DATES[1])
    place.diff_file.write_bytes(change.diff.encode())


def _base(file: FilePatch, change: Change) -> str:
    """A bare diff has no base, but it may fit the source tree's file."""
    if file.old_path and file.old_path not in change.base and change.surroundings:
        with suppress(UsageError):
            if text := change.surroundings.text(file.old_path):
                file.apply(text)
                return text
    return base_of(file, change.base)


def _as_files(texts: Mapping[str, str], around: Tree | None) -> dict[str, File]:
    def is_executable(path: str) -> bool:
        entry = around.entry(path) if around else None
        return entry is not None and entry.kind == "executable"

    return {path: File(text.encode(), is_executable(path)) for path, text in texts.items()}


def _write(root: Path, files: Mapping[str, File]) -> None:
    for path, file in files.items():
        target = root / path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(file.content)
        target.chmod(0o755 if file.executable else 0o644)


def _commit(repository: Repository, message: str, date: str) -> None:
    repository.run("add", "--all", "--force")
    dates = {"GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date}
    # Maintenance would go on in the background, in a folder that is about to be removed.
    repository.run("-c", "maintenance.auto=false", "commit", "-q", "--allow-empty", "-m", message, environment=dates)
