from spooler import printers
from spooler.errors import PaperJam, PrinterError
from tests.support import FakeSocket, SpoolTest

ADDRESS = "lobby:9100"


class PrinterTest(SpoolTest):
    def test_failed_reset_hangs_up(self):
        line = self.plug_in(FakeSocket(fail_on=printers.RESET))
        self.assertRaises(OSError, printers.connect, ADDRESS)
        self.assertTrue(line.closed)

    def test_status(self):
        line = self.plug_in(FakeSocket(b"READY toner=80\n"))
        self.assertEqual(printers.read_status(ADDRESS), ("READY", "toner=80"))
        self.assertTrue(line.closed)

    def test_toner(self):
        self.plug_in(FakeSocket(b"READY toner=4\n"), FakeSocket(b"READY\n"))
        self.assertEqual(printers.toner_warning(ADDRESS), "lobby:9100 (READY) has 4% toner left")
        self.assertIsNone(printers.toner_warning(ADDRESS))

    def test_pages_are_sent_by_close(self):
        line = self.plug_in(FakeSocket())
        printer = printers.Printer(ADDRESS)
        printer.write_page("a\nb")
        printer.close()
        self.assertEqual(line.sent, printers.RESET + b"a\r\nb\f")
        self.assertRaises(PrinterError, printer.write_page, "c")

    def test_check_ready(self):
        self.plug_in(FakeSocket(b"READY\n"), FakeSocket(b"EMPTY tray 2\n"), OSError("no route"))
        self.assertEqual(printers.check_ready(["a:1", "b:1", "c:1"]), {"b:1": "tray 2", "c:1": "no route"})

    def test_jam_is_raised(self):
        self.plug_in(FakeSocket(b"JAM rear door\n"))
        self.assertRaises(PaperJam, printers.check_ready, [ADDRESS])


class FleetTest(SpoolTest):
    def setUp(self):
        self.fleet = printers.Fleet(["a:1", "b:1"])

    def tearDown(self):
        self.assertUnlocked(self.fleet)

    def test_printers_take_turns(self):
        self.assertEqual(self.fleet.give_back(self.fleet.reserve("j1"))[0], "j1")
        self.assertEqual([self.fleet.reserve(name) for name in "xyz"], ["b:1", "a:1", None])

    def test_not_reserved(self):
        self.assertRaises(PrinterError, self.fleet.give_back, "a:1")
