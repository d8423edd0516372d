from spooler.backlog import Backlog
from spooler.errors import SpoolError
from tests.support import SpoolTest, job


class BacklogTest(SpoolTest):
    def setUp(self):
        self.backlog = Backlog(capacity=2)

    def tearDown(self):
        self.assertUnlocked(self.backlog)

    def test_urgent_jobs_go_first(self):
        self.assertEqual(self.backlog.add(job("slow")), 0)
        self.assertEqual(self.backlog.add(job("rush", priority=9)), 0)
        self.assertEqual(self.backlog.listing(), ["rush ann 1p", "slow ann 1p"])
        self.assertEqual(self.backlog.listing(by_priority=False)[0], "slow ann 1p")
        self.assertEqual(self.backlog.take().id, "rush")

    def test_full(self):
        self.backlog.add(job("a"))
        self.backlog.add(job("b"))
        self.assertRaises(SpoolError, self.backlog.add, job("c"))

    def test_held_jobs_wait(self):
        self.backlog.add(job())
        self.assertEqual(self.backlog.hold("ann"), ["j1"])
        self.assertIsNone(self.backlog.take())
        self.assertUnlocked(self.backlog)
        self.backlog.resume(["j1"])
        self.assertEqual(self.backlog.take().id, "j1")

    def test_nothing_to_hold(self):
        self.assertRaises(SpoolError, self.backlog.hold, "bob")

    def test_only_the_owner_cancels(self):
        self.backlog.add(job())
        self.assertRaises(PermissionError, self.backlog.cancel, "j1", "bob")
        self.assertUnlocked(self.backlog)
        self.assertEqual(self.backlog.cancel("j1", "ann"), 1)

    def test_cancel_unknown_job(self):
        self.assertEqual(self.backlog.cancel("j1", "ann"), 0)
