from filedrop import backups, pages, storage
from filedrop.errors import NotFound, Refused
from tests.support import Fixture, environment


class StorageTest(Fixture):
    def setUp(self):
        super().setUp()
        self.home, self.trash = self.folder / "ann", self.folder / "trash"
        self.trash.mkdir()
        storage.write_file(self.home, "docs/plan.txt", b"plan")
        storage.write_file(self.folder / "bob", "diary.txt", b"private")

    def test_read(self):
        self.assertEqual(storage.read_file(self.home, "docs/plan.txt")[0], b"plan")
        for name in ("../bob/diary.txt", "docs", "nothing"):
            self.assertRaises(NotFound, storage.read_file, self.home, name)

    def test_write_stays_at_home(self):
        self.assertRaises(Refused, storage.write_file, self.home, "../bob/diary.txt", b"")

    def test_list(self):
        self.assertEqual(storage.list_folder(self.home, ""), {"folders": ["docs"], "files": []})
        self.assertRaises(NotFound, storage.list_folder, self.home, "../bob")

    def test_trash(self):
        for name in ("../bob/diary.txt", "nothing"):
            self.assertRaises(NotFound, storage.move_to_trash, self.home, self.trash, name)
            self.assertRaises(NotFound, storage.read_trashed, self.trash, name)
        trashed = storage.move_to_trash(self.home, self.trash, "docs/plan.txt")
        self.assertEqual(storage.read_trashed(self.trash, trashed), ("plan.txt", b"plan"))

    def test_static_pages(self):
        self.assertEqual(pages.static_page("/")[1]["Content-Type"], "text/html")
        self.assertRaises(NotFound, pages.static_page, "/../settings.py")

    def test_letters(self):
        self.assertIn("LINK", pages.letter("reset.txt", "LINK")[1])
        self.assertRaises(NotFound, pages.letter, "../settings.py", "LINK")

    def test_backups(self):
        self.enterContext(environment(BACKUP_SECRET="seal"))
        shelf = self.folder / "backups"
        name = backups.take_backup(self.db, shelf)
        self.assertEqual(backups.fetch_backup(shelf, name), (self.db.serialize(), True))
        (shelf / name).write_bytes((shelf / name).read_bytes() + b"!")
        self.assertFalse(backups.fetch_backup(shelf, name)[1])
        for name in ("../bob/diary.txt", "nothing"):
            self.assertRaises(NotFound, backups.fetch_backup, shelf, name)
