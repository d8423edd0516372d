import os
from unittest import mock

from spooler import storage
from spooler.errors import SpoolError
from tests.support import SpoolTest, job


class StorageTest(SpoolTest):
    def setUp(self):
        self.spool = self.folder()

    def test_round_trip(self):
        storage.save_job(self.spool, job())
        self.assertEqual([storage.load_job(file) for file in self.spool.glob("*.job")], [job()])

    def test_failed_save_leaves_nothing(self):
        with mock.patch("os.replace", side_effect=OSError("disk full")):
            self.assertRaises(OSError, storage.save_job, self.spool, job())
        self.assertEqual(os.listdir(self.spool), [])

    def test_damaged_job(self):
        (self.spool / "a.job").write_text("{")
        self.assertRaises(SpoolError, storage.load_job, self.spool / "a.job")

    def test_sweep(self):
        for name in ("old", "new"):
            (self.spool / name).touch()
        os.utime(self.spool / "old", (1, 1))
        self.assertEqual(storage.sweep(self.spool, 2, dry_run=True), ["old"])
        self.assertEqual(storage.sweep(self.spool, 2), ["old"])
        self.assertEqual(os.listdir(self.spool), ["new"])

    def test_documents(self):
        source = self.spool / "document"
        for content, expected in ((b"hello", "hello"), (b"%PDF-1.7", None)):
            source.write_bytes(content)
            with mock.patch("os.close", wraps=os.close) as close:
                self.assertEqual(storage.read_document(source, 5), expected)
            close.assert_called_once()

    def test_large_document(self):
        (self.spool / "document").write_text("too long")
        self.assertRaises(SpoolError, storage.read_document, self.spool / "document", 5)
