"""Read-only sets of files. Nothing read through a tree can come from outside it."""

import os
import posixpath
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from canary.system import limits
from canary.system.errors import UsageError

Kind = Literal["file", "executable", "symlink", "submodule"]

_MAX_LINKS = 16
_NEVER_SOURCE = {".git", ".venv", "__pycache__", "node_modules", ".pytest_cache"}


class Entry(NamedTuple):
    kind: Kind
    size: int  # bytes
    object_id: str | None = None  # where git holds it

    @property
    def is_file(self) -> bool:
        return self.kind in ("file", "executable")


def inner_path(path: str) -> str:
    """`path` in normal form, provided that it is relative and stays clear of `..` and `.git`."""
    normal = posixpath.normpath(path)
    parts = normal.replace("\\", "/").lower().split("/")
    if not parts[0] or ".." in parts or ".git" in parts or "\0" in path:
        raise UsageError(f"{path}: this path leaves its folder or enters .git. Use a relative path that stays inside.")
    return normal


def decode(content: bytes, name: str) -> str:
    """The text of a file that a user wrote."""
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise UsageError(f"{name}: byte {error.start + 1} is not UTF-8. Save the file as UTF-8.") from None


class Tree(ABC):
    """Paths are relative, with forward slashes."""

    @property
    @abstractmethod
    def entries(self) -> Mapping[str, Entry]:
        """Everything in the tree but its folders."""

    @abstractmethod
    def content(self, path: str) -> bytes:
        """The bytes of an entry as they are stored: for a symlink, its target."""

    def entry(self, path: str) -> Entry | None:
        return self.entries.get(path)

    def under(self, folder: str) -> list[str]:
        """The sorted paths below a folder."""
        prefix = self.resolve(folder) + "/"
        return sorted(path for path in self.entries if prefix == "./" or path.startswith(prefix))

    def resolve(self, path: str) -> str:
        """Where `path` leads once its symlinks are followed."""
        current = inner_path(path)
        for _ in range(_MAX_LINKS):
            parts = current.split("/")
            for depth in range(1, len(parts) + 1):
                link = "/".join(parts[:depth])
                if (entry := self.entry(link)) and entry.kind == "symlink":
                    target = os.fsdecode(self.content(link))
                    current = inner_path(posixpath.join(posixpath.dirname(link), target, *parts[depth:]))
                    break
            else:
                return current
        raise UsageError(f"{path}: its symlinks form a loop. Point them at a file.")

    def read(self, path: str, limit: int = limits.USER_FILE_BYTES) -> bytes | None:
        """A file's bytes, through any symlinks, or None when there is no such file."""
        target = self.resolve(path)
        entry = self.entry(target)
        if entry is None or not entry.is_file:
            return None
        if entry.size > limit:
            raise UsageError(f"{path}: {entry.size:,} bytes is over the limit of {limit:,}. Use a smaller file.")
        return self.content(target)

    def text(self, path: str) -> str | None:
        content = self.read(path)
        return None if content is None else decode(content, path)

    def is_executable(self, path: str) -> bool:
        entry = self.entry(self.resolve(path))
        return entry is not None and entry.kind == "executable"

    def copy_to(self, folder: Path) -> None:
        """Write the files into `folder`. Symlinks come too, unless they lead outside the tree."""
        for path, entry in self.entries.items():
            if entry.kind == "submodule":
                continue
            try:
                target = self.resolve(path)
            except UsageError:
                continue
            destination = folder / path
            destination.parent.mkdir(parents=True, exist_ok=True)
            if entry.kind == "symlink":
                destination.symlink_to(os.path.relpath(folder / target, destination.parent))
            else:
                destination.write_bytes(self.content(path))
                if entry.kind == "executable":
                    destination.chmod(0o755)


class FolderTree(Tree):
    """A folder on disk."""

    def __init__(self, root: Path) -> None:
        self.root = root

    @cached_property
    def entries(self) -> Mapping[str, Entry]:
        return self._walk(self.root)

    def under(self, folder: str) -> list[str]:
        return sorted(self._walk(self.root / self.resolve(folder)))

    def entry(self, path: str) -> Entry | None:
        file = self.root / path
        if file.is_symlink():
            return Entry("symlink", 0)
        if not file.is_file():
            return None
        status = file.stat()
        return Entry("executable" if status.st_mode & 0o100 else "file", status.st_size)

    def content(self, path: str) -> bytes:
        file = self.root / path
        return os.fsencode(file.readlink()) if file.is_symlink() else file.read_bytes()

    def _walk(self, start: Path) -> dict[str, Entry]:
        found = {}
        for folder, folders, files in os.walk(start):
            folders[:] = set(folders) - _NEVER_SOURCE
            for name in {*folders, *files} - _NEVER_SOURCE:
                path = Path(folder, name).relative_to(self.root).as_posix()
                if entry := self.entry(path):
                    found[path] = entry
        return dict(sorted(found.items()))


class PartialTree(Tree):
    """Another tree, less some of its files and folders."""

    def __init__(self, whole: Tree, hidden: Collection[str]) -> None:
        self._whole = whole
        self._hidden = tuple(f"{path}/" for path in hidden)

    @cached_property
    def entries(self) -> Mapping[str, Entry]:
        return {path: entry for path, entry in self._whole.entries.items() if not f"{path}/".startswith(self._hidden)}

    def content(self, path: str) -> bytes:
        return self._whole.content(path)
