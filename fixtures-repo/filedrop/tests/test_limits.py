import time
import unittest

from filedrop import limits
from filedrop.errors import Conflict, NotFound, OverQuota, SlowDown, Unauthorized
from tests.support import ContestedLock


class LimitsTest(unittest.TestCase):
    def test_two_uploads_cannot_share_the_last_space(self):
        quotas = limits.Quotas(100)
        quotas._lock = ContestedLock(before=lambda: quotas.reserve(1, 60))
        self.assertRaises(OverQuota, quotas.reserve, 1, 60)

    def test_the_allowance_can_be_used_in_full(self):
        quotas = limits.Quotas(100, {1: 60})
        self.assertEqual(quotas.reserve(1, 40), {"free_bytes": 0, "percent_full": 100})

    def test_an_upload_during_a_deletion_is_counted(self):
        quotas = limits.Quotas(100, {1: 50})
        quotas._lock = ContestedLock(after=lambda: quotas.reserve(1, 30))
        quotas.give_back(1, 50)
        self.assertEqual(quotas.give_back(1, 0), 30)

    def test_a_ticket_is_spent_once(self):
        tickets, later = limits.UsedTickets(), time.time() + 60
        tickets._lock = ContestedLock(before=lambda: tickets.spend("t", later))
        self.assertRaises(Unauthorized, tickets.spend, "t", later)

    def test_parallel_guesses_all_count(self):
        throttle = limits.LoginThrottle(attempts=2, seconds=60)
        throttle._lock = ContestedLock(after=lambda: throttle.count_attempt("ann"))
        throttle.count_attempt("ann")
        self.assertRaises(SlowDown, throttle.count_attempt, "ann")

    def test_tidying_keeps_a_new_guess(self):
        throttle = limits.LoginThrottle(attempts=1, seconds=60)
        throttle._lock = ContestedLock(after=lambda: throttle.count_attempt("ann"))
        throttle.forget_idle()
        self.assertRaises(SlowDown, throttle.count_attempt, "ann")

    def test_one_device_gets_the_file(self):
        checkouts = limits.Checkouts()
        checkouts._lock = ContestedLock(before=lambda: checkouts.check_out("plan", "phone"))
        self.assertRaises(Conflict, checkouts.check_out, "plan", "laptop")

    def test_check_in_names_the_device(self):
        checkouts = limits.Checkouts()
        checkouts.check_out("plan", "phone")
        self.assertEqual(checkouts.check_in("plan")["device"], "phone")

    def test_a_file_is_checked_in_once(self):
        checkouts = limits.Checkouts()
        checkouts.check_out("plan", "phone")
        checkouts._lock = ContestedLock(before=lambda: checkouts.check_in("plan"))
        self.assertRaises(NotFound, checkouts.check_in, "plan")

    def test_a_download_during_a_report_is_in_the_next(self):
        counts = limits.DownloadCounts()
        counts.add(3)
        counts._lock = ContestedLock(after=lambda: counts.add(4))
        self.assertEqual([counts.drain()["bytes"], counts.drain()["bytes"]], [3, 4])
