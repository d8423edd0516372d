import base64
import json
import os
import tempfile
import threading
import unittest
from pathlib import Path
from unittest import mock

from filedrop import accounts, database, settings

KEYS = {purpose: os.urandom(32) for purpose in settings.PURPOSES}
PASSWORD = "correct horse battery"


class Fixture(unittest.TestCase):
    """A scratch folder, and a catalogue with Ann and Bob in it."""

    def setUp(self):
        self.enterContext(mock.patch.dict(accounts.SCRYPT, n=2, p=1))
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.db = database.connect(":memory:")
        self.addCleanup(self.db.close)
        self.db.executescript(database.SCHEMA)
        for email in ("ann@team.test", "bob@team.test"):
            values = (email, accounts.hash_password(PASSWORD))
            self.db.execute("INSERT INTO users (email, password_hash) VALUES (?, ?)", values)


def environment(**variables):
    named = {f"FILEDROP_{name}": value for name, value in variables.items()}
    return mock.patch.dict(os.environ, named, clear=True)


def unsigned(token):
    header = base64.urlsafe_b64encode(json.dumps({"alg": "none"}).encode()).decode()
    return f"{header.rstrip('=')}.{token.split('.')[1]}."


class ContestedLock:
    """Lets a rival in once, just before it is first taken or just after it is first let go."""

    def __init__(self, before=None, after=None):
        self._lock = threading.Lock()
        self._before, self._after = before, after

    def acquire(self, timeout=1):
        rival, self._before = self._before, None
        if rival:
            rival()
        if not self._lock.acquire(timeout=min(timeout, 1)):
            raise TimeoutError("the lock was never released")
        return True

    def release(self):
        self._lock.release()
        rival, self._after = self._after, None
        if rival:
            rival()

    __enter__ = acquire

    def __exit__(self, *failure):
        self.release()
