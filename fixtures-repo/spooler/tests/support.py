import gc
import io
import tempfile
import unittest
import warnings
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from spooler.tickets import Job


def job(id="j1", owner="ann", pages=("one",), priority=5):
    return Job(id, owner, list(pages), priority)


class FakeSocket:
    def __init__(self, reply=b"", fail_on=None):
        self.reply = reply
        self.fail_on = fail_on
        self.sent = b""
        self.closed = False

    def sendall(self, data):
        if self.fail_on and self.fail_on in data:
            raise BrokenPipeError("printer went away")
        self.sent += data

    def makefile(self, mode):
        return io.BytesIO(self.reply)

    def close(self):
        self.closed = True

    def __enter__(self):
        return self

    def __exit__(self, *exc_info):
        self.close()


class SpoolTest(unittest.TestCase):
    def folder(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        return Path(scratch.name)

    def plug_in(self, *sockets):
        patcher = mock.patch("socket.create_connection", side_effect=sockets)
        patcher.start()
        self.addCleanup(patcher.stop)
        return sockets[0]

    def assertUnlocked(self, owner):
        self.assertFalse(owner._lock.locked())

    @contextmanager
    def assertClosesFiles(self):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", ResourceWarning)
            yield
            gc.collect(0)
        self.assertEqual([str(warning.message) for warning in caught], [])
