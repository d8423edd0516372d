"""Where the secret, sets, answers and history are kept: out of reach of `git add`, and shared by worktrees."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path

import click

from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.tree import decode


def state_dir(repository: Repository | None) -> Path:
    """`canary/` in git's common directory or, outside any repository, the user's own folder for this program."""
    folder = repository.common_dir / "canary" if repository else Path(click.get_app_dir("patch-review-canary"))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that a crash or a full disk leaves the old content or the new, never a part."""
    if path.exists() and not path.is_file():  # /dev/stdout, or a pipe
        path.write_bytes(content)
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".canary-") as scratch:
        draft = Path(scratch, path.name)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)


def load_secret(repository: Repository | None) -> bytes:
    """CANARY_SECRET, or else a file that is made on first use. Either may have spaces or a line end around it."""
    if given := os.environ.get("CANARY_SECRET", "").strip():
        return os.fsencode(given)
    file = state_dir(repository) / "secret"
    if not file.exists():
        # A link cannot replace a file, so hooks that race here all read the first one's secret.
        with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft, contextlib.suppress(FileExistsError):
            print(secrets.token_hex(32), file=draft, flush=True)
            os.fsync(draft.fileno())
            os.link(draft.name, file)
    if secret := decode(file.read_bytes(), str(file)).strip():
        return secret.encode()
    raise UsageError(f"{file}: the secret is empty. Delete the file to have a new one made, or set CANARY_SECRET.")
