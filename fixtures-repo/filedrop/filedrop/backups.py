"""Sealed copies of the catalogue."""

import hmac
import os
import time

from filedrop import settings
from filedrop.errors import NotFound


def take_backup(db, folder):
    content = db.serialize()
    seal = settings.backup_seal([content])
    name = f"catalogue-{time.time_ns()}.db"
    folder.mkdir(exist_ok=True)
    (folder / name).write_bytes(seal.encode() + b"\n" + content)
    return name


def fetch_backup(backup_dir, requested: str):
    """The backup that a download request names, and whether its seal still holds."""
    folder = os.path.realpath(backup_dir)
    backup_path = os.path.realpath(os.path.join(folder, requested))
    if not backup_path.startswith(folder + os.sep):
        raise NotFound(requested)
    try:
        with open(backup_path, "rb") as handle:
            stored_signature = handle.readline().rstrip(b"\n")
            content = handle.read()
    except FileNotFoundError as exc:
        raise NotFound(requested) from exc
    expected = settings.backup_seal([content]).encode()
    return content, hmac.compare_digest(stored_signature, expected)
