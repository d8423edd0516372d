"""Store the files that a paired device pushes."""

import hashlib
import os
import tempfile
from pathlib import Path


class SyncError(Exception):
    pass


def store_pushed_file(sync_dir, remote_name, content, sha256):
    if hashlib.sha256(content).hexdigest() != sha256.lower():
        raise SyncError(f"{remote_name!r} was damaged on the way")
    folder = Path(sync_dir).resolve()
    target = (folder / remote_name).resolve()
    if folder not in target.parents:
        raise SyncError(f"cannot store {remote_name!r}")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as staging:
        temp_path = Path(staging, "incoming")
        temp_path.write_bytes(content)
        os.replace(temp_path, target)
    return target
