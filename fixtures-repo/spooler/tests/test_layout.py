import unittest

from spooler import layout
from tests.support import job


class LayoutTest(unittest.TestCase):
    def test_wrap_keeps_the_indent(self):
        self.assertEqual(layout.wrap("  abcdef", 6), ["  abcd", "  ef"])
        self.assertEqual(layout.wrap("   ", 6), [""])

    def test_backspaces(self):
        self.assertEqual(layout.apply_backspaces("\bN\bN_\bo"), "No")

    def test_form_feed_starts_a_page(self):
        self.assertEqual(layout.paginate("a\nb\nc\fd", 10, 2), ["a\nb", "c", "d"])

    def test_blank_pages_go(self):
        pages = [" ", "a", "\n"]
        self.assertEqual(layout.drop_blank_pages(pages), 2)
        self.assertEqual(pages, ["a"])

    def test_footers(self):
        self.assertEqual(layout.add_footers(["a", "b"], "t", 0), ["a\nt - page 1 of 2", "b\nt - page 2 of 2"])

    def test_copies(self):
        self.assertEqual(layout.arrange("ab", 2), list("abab"))
        self.assertEqual(layout.arrange("ab", 2, collate=False), list("aabb"))

    def test_banner(self):
        self.assertEqual(layout.banner_page(job(), 3), "ANN\njob j1\n1 page(s)")
        self.assertTrue(layout.banner_page(job(), 3, boxed=True).startswith("###\n"))
