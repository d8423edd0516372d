from unittest import mock

from spooler import accounting
from spooler.backlog import Backlog
from spooler.errors import BadTicket, PaperJam, SpoolError
from spooler.printers import Fleet
from spooler.quotas import Quotas
from spooler.service import Service
from tests.support import FakeSocket, SpoolTest, job


class ServiceTest(SpoolTest):
    def setUp(self):
        self.service = Service(Backlog(capacity=1), Quotas(10), Fleet(["lobby:9100"]), self.folder() / "pages")

    def test_document_is_printed_and_billed(self):
        line = self.plug_in(FakeSocket())
        job_id, place = self.service.submit("ann", "a\fb\fc", {"pages": "1,3", "copies": "2x"})
        self.assertEqual((place, self.service.drain(5)), (1, ([job_id], [])))
        self.assertTrue(line.sent.endswith(b"a\fc\fa\fc\f"))
        self.assertTrue(line.closed)
        self.assertEqual(accounting.pages_by_owner(self.service.log_file), {"ann": 4})

    def test_bad_copies(self):
        self.assertRaises(BadTicket, self.service.submit, "ann", "a", {"copies": "lots"})

    def test_job_waits_for_a_free_printer(self):
        job_id, _ = self.service.submit("ann", "a", {})
        self.service.fleet.reserve("other")
        self.assertIsNone(self.service.print_next())
        self.assertEqual(self.service.backlog.take().id, job_id)

    def test_refused_job_is_free(self):
        self.service.submit("ann", "a", {})
        self.assertRaises(SpoolError, self.service.submit, "bob", "b", {})
        self.assertEqual(self.service.quotas.balance("bob"), 10)

    def test_failed_job_is_refunded(self):
        self.plug_in(FakeSocket(fail_on=b"long"))
        self.service.submit("ann", "long", {})
        printed, errors = self.service.drain(1)
        self.assertEqual((printed, len(errors), self.service.quotas.balance("ann")), ([], 1, 10))

    def test_lost_connection_in_a_long_job(self):
        self.plug_in(FakeSocket(fail_on=b"x"))
        self.assertRaises(OSError, self.service.send, job(pages=["x" * 5000]), "lobby:9100")

    def test_jam_stops_the_run(self):
        with mock.patch.object(self.service, "print_next", side_effect=PaperJam):
            self.assertRaises(PaperJam, self.service.drain, 3)
