import unittest

from spooler import tickets
from spooler.errors import BadTicket


class TicketTest(unittest.TestCase):
    def test_page_list(self):
        self.assertEqual(tickets.parse_page_list("7, 1-3"), [1, 2, 3, 7])
        for spec in ("a", "3-1", "0", ""):
            self.assertRaises(BadTicket, tickets.parse_page_list, spec)

    def test_sheet(self):
        self.assertEqual(tickets.parse_sheet(" 80X66"), (80, 66))
        self.assertRaises(BadTicket, tickets.parse_sheet, "A4")

    def test_priority(self):
        self.assertEqual([tickets.parse_priority({"priority": text}) for text in "19"], [1, 9])
        for text in ("0", "10", "high"):
            self.assertRaises(BadTicket, tickets.parse_priority, {"priority": text})

    def test_switches(self):
        self.assertEqual(tickets.parse_switches(["Banner", " no-collate", ""]), {"banner": True, "collate": False})

    def test_ticket(self):
        text = "copies = 2\n\nstaple"
        self.assertEqual(tickets.parse_ticket(text, strict=False), {"copies": "2"})
        self.assertRaisesRegex(BadTicket, "line 3 ", tickets.parse_ticket, text)

    def test_defaults(self):
        self.assertEqual(tickets.with_defaults({})["sheet"], "80x66")
        self.assertEqual(tickets.with_defaults({"copies": "1"}, {"Copies": 2})["copies"], "2")
