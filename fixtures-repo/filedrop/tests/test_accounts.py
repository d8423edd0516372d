import time

from filedrop import accounts, database, jwt, limits, links
from filedrop.errors import Conflict, NotFound, OverQuota, Unauthorized
from tests.support import KEYS, PASSWORD, Fixture, unsigned


class TokenTest(Fixture):
    def assert_needs_signature(self, use, token):
        for forged in (unsigned(token), token.rpartition(".")[0] + ".AAAA", "not a token"):
            with self.assertRaises((jwt.InvalidTokenError, Unauthorized)):
                use(forged)
        return use(token)

    def test_claims_are_checked(self):
        later = time.time() + 60
        for claims in ({"exp": 1}, {"exp": later, "iat": later}, {"exp": later, "aud": "b"}):
            token = jwt.encode({"aud": "a", **claims}, b"key", "HS256")
            with self.assertRaises(jwt.InvalidTokenError):
                jwt.decode(token, b"key", ["HS256"], "a")

    def test_wrong_credentials(self):
        for email, password in (("ann@team.test", "guess"), ("eve@team.test", PASSWORD)):
            with self.assertRaises(Unauthorized):
                accounts.sign_in(self.db, KEYS, email, password)

    def test_session(self):
        token = accounts.sign_in(self.db, KEYS, "bob@team.test", PASSWORD)["session"]
        use = lambda it: accounts.current_user(self.db, KEYS, f"Bearer {it}")
        self.assertEqual(self.assert_needs_signature(use, token)["email"], "bob@team.test")
        self.db.execute("DELETE FROM users")
        self.assertRaises(Unauthorized, use, token)

    def test_renewal_ends_with_the_password(self):
        token = accounts.sign_in(self.db, KEYS, "ann@team.test", PASSWORD)["renewal"]
        use = lambda it: accounts.renew_session(self.db, KEYS, it)
        self.assertTrue(self.assert_needs_signature(use, token))
        self.db.execute("UPDATE users SET password_hash = 'other'")
        self.assertRaises(Unauthorized, use, token)
        self.db.execute("DELETE FROM users")
        self.assertRaises(Unauthorized, use, token)

    def test_invitation_works_once(self):
        token = accounts.issue(KEYS, "invite", email="cy@team.test")
        use = lambda it: accounts.accept_invite(self.db, KEYS, it, PASSWORD)
        self.assertEqual(self.assert_needs_signature(use, token), 3)
        self.assertRaises(Conflict, use, token)

    def test_reset_works_once(self):
        stamp = accounts.stamp_of(database.find_user(self.db, "ann@team.test")["password_hash"])
        token = accounts.issue(KEYS, "reset", email="ann@team.test", stamp=stamp)
        use = lambda it: accounts.reset_password(self.db, KEYS, it, "a brand new phrase")
        self.assert_needs_signature(use, token)
        self.assertTrue(accounts.sign_in(self.db, KEYS, "ann@team.test", "a brand new phrase"))
        self.assertRaises(Unauthorized, use, token)
        self.db.execute("DELETE FROM users")
        self.assertRaises(Unauthorized, use, token)

    def test_address_change(self):
        token = accounts.issue(KEYS, "confirm", sub="1", old="ann@team.test", new="a@team.test")
        use = lambda it: accounts.confirm_address(self.db, KEYS, it)
        self.assertEqual(self.assert_needs_signature(use, token), "a@team.test")
        self.assertRaises(Conflict, use, token)

    def test_share_link_until_revoked(self):
        token = links.share(self.db, KEYS, 1, "plan.txt")
        use = lambda it: links.shared_file(self.db, KEYS, it)
        self.assertEqual(self.assert_needs_signature(use, token)[:2], (1, "plan.txt"))
        database.revoke_shares(self.db, 1, "plan.txt")
        self.assertRaises(NotFound, use, token)

    def test_inbox_ticket_takes_one_small_file(self):
        token, used = links.inbox_ticket(KEYS, 2, 100), limits.UsedTickets()
        self.assertRaises(OverQuota, links.admit_delivery, KEYS, used, token, 101)
        use = lambda it: links.admit_delivery(KEYS, used, it, 100)
        self.assertEqual(self.assert_needs_signature(use, token)[0], 2)
        self.assertRaises(Unauthorized, use, token)
