"""The repository that a program reviews a change in. It holds two commits, and nothing says where they came from."""

import contextlib
import hashlib
import os
import posixpath
import tempfile
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from canary.model.diff import Change, FilePatch, apply_patch, base_of, parse_patch
from canary.review.prompt import neutral_title
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.tree import Tree

BASE_BRANCH, BRANCH = "main", "change"
_SECONDS = (1709546400, 1709632800)  # two days in March 2024
_MODES = {"file": b"100644", "executable": b"100755", "symlink": b"120000"}
# The tree's own .gitattributes must not make the files differ from the diff.
_VERBATIM = "* -text -filter -ident -working-tree-encoding\n"
_THROWAWAY = ("-c", "core.fsync=none", "-c", "core.compression=1", "-c", "fastimport.unpackLimit=0")
# Else glibc hands zlib's memory back to the system after each folder, which is a third of the import's time.
_KEEP_MEMORY = {"MALLOC_TOP_PAD_": "16000000"}
_BATCH_BYTES = 50_000_000


class File(NamedTuple):
    content: bytes
    executable: bool = False


@dataclass(frozen=True)
class Checkout:
    root: Path
    diff: str
    patch: list[FilePatch]
    base: str
    head: str
    """The ids of the two commits."""

    @property
    def touched(self) -> set[str]:
        return _touched(self.patch)

    @property
    def title(self) -> str:
        return neutral_title(self.patch)


def write_files(root: Path, files: Mapping[str, File]) -> None:
    for path, file in files.items():
        target = root / path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(file.content)
        target.chmod(0o755 if file.executable else 0o644)


class Checkouts:
    """Makes one reviewer's checkouts. A file that several trees share is read and compressed once."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._cleanup = contextlib.ExitStack()
        self._store: Repository | None = None
        self._stored: dict[str, str] = {}

    def make(self, root: Path, change: Change, own_files: Mapping[str, File], stale: set[str]) -> Checkout:
        """`stale` are the files of the change's own tree that belong to another revision's reviewer."""
        patch, around = parse_patch(change.diff), change.surroundings
        touched = _touched(patch)
        repository = Repository.create(root, "--template=")
        write_files(root, {".git/info/attributes": File(_VERBATIM.encode())})
        before = {file.old_path: _base(file, change) for file in patch if file.old_path}
        first = []
        if around:
            first += self._copy(around, around.entries.keys() - {*touched, *own_files, *stale}, root)
        first += _inline({path: file for path, file in own_files.items() if path not in touched})
        first += _inline(_as_files(before, around))
        second = [b"D %s\n" % _quoted(path) for path in before] + _inline(_as_files(apply_patch(patch, before), around))
        stream = [_commit(BASE_BRANCH, 1, "Initial commit"), *first, _commit(BRANCH, 2, neutral_title(patch))]
        stream += [b"from :1\n", *second, b"\nget-mark :1\nget-mark :2\n"]
        marks = repository.run(*_THROWAWAY, "fast-import", "--quiet", environment=_KEEP_MEMORY, stdin=b"".join(stream))
        base, head = marks.split()
        (root / ".git/HEAD").write_text(f"ref: refs/heads/{BRANCH}\n")
        repository.run(*_THROWAWAY, "read-tree", "-u", "--reset", "HEAD")
        return Checkout(root, change.diff, patch, base, head)

    def close(self) -> None:
        self._cleanup.close()
        self._store, self._stored = None, {}

    def _copy(self, tree: Tree, paths: set[str], root: Path) -> list[bytes]:
        """Gives `root` a pack of these files alone. A link to the store would show it every other tree."""
        entries, rows, kept = tree.entries, [], {}
        for path in sorted(paths):
            entry = entries[path]
            if entry.kind == "symlink":
                with contextlib.suppress(UsageError):  # It leads outside the tree.
                    target = posixpath.relpath(f"/{tree.resolve(path)}", f"/{posixpath.dirname(path)}")
                    rows.append(_data(b"M 120000 inline %s" % _quoted(path), os.fsencode(target)))
            elif entry.is_file and entry.object_id:
                kept[path] = entry.object_id
            elif entry.is_file:
                rows += _inline({path: File(tree.content(path), entry.kind == "executable")})
        if kept:
            store = self._keep(tree, kept)
            names = "".join(f"{self._stored[object_id]}\n" for object_id in kept.values()).encode()
            pack = str(root / ".git/objects/pack/pack")
            store.run(*_THROWAWAY, "pack-objects", "--quiet", "--window=0", pack, stdin=names)
        return rows + [
            b"M %s %s %s\n" % (_MODES[entries[path].kind], self._stored[object_id].encode(), _quoted(path))
            for path, object_id in kept.items()
        ]

    def _keep(self, tree: Tree, files: Mapping[str, str]) -> Repository:
        with self._lock:
            if self._store is None:
                folder = self._cleanup.enter_context(tempfile.TemporaryDirectory())
                self._store = Repository.create(Path(folder), "--bare")
            waiting = {object_id: path for path, object_id in files.items() if object_id not in self._stored}
            while waiting:
                stream, names = bytearray(), {}
                while waiting and len(stream) < _BATCH_BYTES:
                    object_id, path = waiting.popitem()
                    content = tree.content(path)
                    stream += _data(b"blob", content)
                    names[object_id] = hashlib.sha1(b"blob %d\0%s" % (len(content), content)).hexdigest()
                self._store.run(*_THROWAWAY, "fast-import", "--quiet", "--depth=0", stdin=bytes(stream))
                self._stored |= names
            return self._store


def _touched(patch: list[FilePatch]) -> set[str]:
    return {path for file in patch for path in (file.old_path, file.new_path) if path}


def _base(file: FilePatch, change: Change) -> str:
    """A bare diff has no base, but it may fit the source tree's file."""
    if file.old_path and file.old_path not in change.base and change.surroundings:
        with contextlib.suppress(UsageError):
            if text := change.surroundings.text(file.old_path):
                file.apply(text)
                return text
    return base_of(file, change.base)


def _as_files(texts: Mapping[str, str], around: Tree | None) -> dict[str, File]:
    def is_executable(path: str) -> bool:
        entry = around.entry(path) if around else None
        return entry is not None and entry.kind == "executable"

    return {path: File(text.encode(), is_executable(path)) for path, text in texts.items()}


def _commit(branch: str, mark: int, message: str) -> bytes:
    heading = f"commit refs/heads/{branch}\nmark :{mark}\ncommitter dev <dev@example.com> {_SECONDS[mark - 1]} +0000"
    return _data(heading.encode(), os.fsencode(f"{message}\n"))


def _inline(files: Mapping[str, File]) -> list[bytes]:
    return [
        _data(b"M %s inline %s" % (_MODES["executable" if file.executable else "file"], _quoted(path)), file.content)
        for path, file in files.items()
    ]


def _data(heading: bytes, content: bytes) -> bytes:
    return b"%s\ndata %d\n%s\n" % (heading, len(content), content)


@cache
def _quoted(path: str) -> bytes:
    return b'"%s"' % os.fsencode(path).replace(b"\\", b"\\\\").replace(b'"', b'\\"').replace(b"\n", b"\\n")
