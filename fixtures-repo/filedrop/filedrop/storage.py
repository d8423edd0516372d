"""Members' files on disk. Every name here comes from a request."""

import hashlib
import os
import tempfile
from pathlib import Path

from filedrop.errors import NotFound, Refused


def read_file(home: Path, name: str):
    """A file's bytes, and the ETag that goes with them."""
    file_path = (home / name).resolve()
    if not file_path.is_relative_to(home.resolve()) or not file_path.is_file():
        raise NotFound(name)
    content = file_path.read_bytes()
    digest = hashlib.sha256(content).hexdigest()
    return content, f'"{digest[:20]}"'


def write_file(home: Path, name: str, content: bytes):
    """Store an upload, so that a reader sees either the old file or the whole new one."""
    target = (home / name).resolve()
    if home.resolve() not in target.parents:
        raise Refused(f"cannot store {name!r}")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=home.parent) as temp_folder:
        pending_path = Path(temp_folder, "upload")
        pending_path.write_bytes(content)
        pending_path.replace(target)


def list_folder(home: str, requested: str):
    """The folders and files directly inside one that a member is browsing."""
    top = os.path.realpath(home)
    folder = os.path.realpath(os.path.join(top, requested))
    if os.path.commonpath([top, folder]) != top or not os.path.isdir(folder):
        raise NotFound(requested)
    result = {"folders": [], "files": []}
    with os.scandir(folder) as entries:
        for entry in sorted(entries, key=lambda it: it.name):
            result["folders" if entry.is_dir() else "files"].append(entry.name)
    return result


def move_to_trash(home: Path, trash: Path, name: str):
    """Delete a file in a way that its owner can undo. Return its name in the trash."""
    source_path = (home / name).resolve()
    if not source_path.is_relative_to(home.resolve()):
        raise NotFound(name)
    if not source_path.is_file():
        raise NotFound(name)
    trash.mkdir(parents=True, exist_ok=True)
    stored_name = f"{os.urandom(8).hex()}-{source_path.name[-100:]}"
    target = source_path.rename(trash / stored_name)
    target.touch()  # The janitor counts from the day of deletion.
    return stored_name


def read_trashed(trash: Path, trashed_name: str):
    """The original name and the bytes of a file that a member wants back."""
    stored_path = (trash / trashed_name).resolve()
    if trash.resolve() not in stored_path.parents:
        raise NotFound(trashed_name)
    try:
        content = stored_path.read_bytes()
    except FileNotFoundError as exc:
        raise NotFound(trashed_name) from exc
    previous_name = stored_path.name.partition("-")[2]
    return previous_name, content
