from filedrop import database, links
from filedrop.errors import NotFound
from tests.support import KEYS, Fixture

ANYTHING = "x' OR '1' = '1"


class CatalogueTest(Fixture):
    def setUp(self):
        super().setUp()
        for owner, name, size in ((1, "a.txt", 5), (1, "b.txt", 9), (2, "c.txt", 7)):
            database.record_file(self.db, owner, name, size)

    def test_find_user(self):
        self.assertEqual(database.find_user(self.db, "bob@team.test")["id"], 2)
        self.assertIsNone(database.find_user(self.db, ANYTHING))

    def test_forget_file(self):
        self.assertEqual(database.forget_file(self.db, 1, ANYTHING), 0)
        self.assertEqual(database.forget_file(self.db, 1, "b.txt"), 9)

    def test_listing_order(self):
        for sort, first in (("largest", "b.txt"), ("name", "a.txt"), ("size DESC", "a.txt")):
            self.assertEqual(database.list_files(self.db, 1, sort, 0)[0]["name"], first)

    def test_tags(self):
        database.add_tag(self.db, 1, "a.txt", "draft")
        database.add_tag(self.db, 2, "c.txt", "draft")
        found = database.files_tagged(self.db, 1, "draft")
        self.assertEqual(found, {"files": ["a.txt"], "bytes": 5})
        self.assertEqual(database.files_tagged(self.db, 1, ANYTHING)["files"], [])

    def test_comments(self):
        database.add_comment(self.db, 2, "c.txt", "private")
        self.assertEqual(list(database.comments_on(self.db, 2, "c.txt").values()), [["private"]])
        self.assertEqual(database.comments_on(self.db, 1, ANYTHING), {})

    def test_only_the_named_share_is_revoked(self):
        links.share(self.db, KEYS, 2, "c.txt")
        self.assertRaises(NotFound, database.revoke_shares, self.db, 1, ANYTHING)
        self.assertEqual(database.revoke_shares(self.db, 2, "c.txt"), 1)

    def test_audit_trail(self):
        database.log_action(self.db, "bob", "GET")
        database.log_action(self.db, "ann", "PUT")
        self.assertEqual(database.last_seen(self.db, "ann")["actions"], 1)
        self.assertRaises(NotFound, database.last_seen, self.db, ANYTHING)
        self.assertEqual(database.recent_actions(self.db, "who"), ["ann: PUT", "bob: GET"])
        self.assertEqual(len(database.recent_actions(self.db, "actor LIMIT 1")), 2)

    def test_space_report(self):
        for order, sizes in (("smallest", [7, 14]), ("ASC LIMIT 1", [14, 7])):
            report = database.space_by_member(self.db, order)
            self.assertEqual([line["bytes"] for line in report], sizes)
