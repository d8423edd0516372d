from spooler.errors import QuotaExceeded
from spooler.quotas import Quotas
from tests.support import SpoolTest


class QuotaTest(SpoolTest):
    def setUp(self):
        self.quotas = Quotas(10)

    def tearDown(self):
        self.assertUnlocked(self.quotas)

    def test_charge(self):
        self.assertEqual(self.quotas.charge("ann", 10), 0)
        self.assertRaises(QuotaExceeded, self.quotas.charge, "ann", 1)

    def test_give(self):
        self.quotas.give("ann", "bob", 4)
        self.assertEqual([self.quotas.balance("ann"), self.quotas.balance("bob")], [6, 14])
        self.assertRaises(QuotaExceeded, self.quotas.give, "ann", "bob", 7)

    def test_first_month(self):
        self.assertEqual(self.quotas.start_month(), [])

    def test_debts_always_carry_over(self):
        self.quotas.charge("ann", 12, force=True)
        self.quotas.charge("bob", 3)
        self.assertEqual(self.quotas.start_month(carry_over=False), ["ann"])
        self.assertEqual([self.quotas.balance("ann"), self.quotas.balance("bob")], [8, 10])
