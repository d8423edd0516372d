from collections import Counter
from unittest import mock

from spooler import accounting
from tests.support import SpoolTest, job


class AccountingTest(SpoolTest):
    def setUp(self):
        self.file = self.folder() / "pages"

    def test_totals(self):
        with self.assertClosesFiles():
            self.assertEqual(accounting.record(self.file, job(pages="ab"), 100), 2)
            accounting.record(self.file, job(), 200)
            self.assertEqual(accounting.pages_by_owner(self.file), {"ann": 3})
            self.assertEqual(accounting.pages_by_owner(self.file, since=200), {"ann": 1})

    def test_full_disk_is_reported(self):
        with mock.patch("os.fsync", side_effect=OSError("disk full")):
            self.assertRaises(OSError, accounting.record, self.file, job(), 100)

    def test_bill(self):
        with self.assertClosesFiles():
            accounting.export_bill(self.file, {"ann": 3}, 4)
        self.assertEqual(self.file.read_text(), "owner,pages,cents\nann,3,12\n")

    def test_departments(self):
        totals = accounting.pages_by_department({"ann": 3, "guest": 1}, {"ann": {"department": "sales"}})
        self.assertEqual(totals, {"Sales": 3, "Visitors": 1})

    def test_lull(self):
        self.assertEqual(accounting.longest_lull([9, 1, 2]), 7)

    def test_leaders(self):
        totals = Counter(ann=1, bob=5)
        self.assertEqual(accounting.leaders(totals), ["1. bob (5)", "2. ann (1)"])
        self.assertEqual(accounting.leaders(totals, limit=1), ["1. bob (5)"])
