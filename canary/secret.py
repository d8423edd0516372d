"""The secret that makes a team's sets its own."""

import contextlib
import os
import secrets
import tempfile

from canary.errors import UsageError
from canary.git import Repository
from canary.state import state_dir
from canary.tree import decode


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
