"""A Markdown document as a tree of headings, items and paragraphs, whether it is written with marks or with HTML."""

import hashlib
import html
import re
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import unquote

from canary.review.replies.places import Paths, changed_path

Kind = Literal["heading", "item", "paragraph"]

_TAGS = re.compile(r"<!--.*?(?:-->|\Z)|<pre\b.*?(?=</pre>|\Z)|<(/?)(\w++)([^<>]*+)>|([^<]++|<)", re.DOTALL)
_LINK = re.compile(r"""href=["']([^"'#]*+)#(?:diff-([0-9a-f]{64}))?[LR](\d{1,9})(?:C\d+)?(?:-[LR]?(\d{1,9}))?""")
_BOLD_LINE = re.compile(r"[^\w*]*+(?:\d+\W+)?\*\*[^*]++\*\*(?:[^\w*]*+|\W*\(.*\)\W*)")
_OPENS_A_BLOCK = re.compile(r"\*\*|[^\w\s`(\"']|`?[\w./-]++:\d|lines? \d|\w++: ", re.IGNORECASE)
_DUNDER = re.compile(r"\*\*(\w++)\*\*(?=\.py)")  # Markdown takes __init__.py for bold.
_LINK_ABOVE_TITLE = re.compile(r"^(https?://\S++)\n(\*\*.*\*\*)$", re.MULTILINE)
_CONTAINERS = ("li", "tr", "details")
_BOLD, _LEAD_IN = 7, 8  # ranks, below those of h1 to h6


@dataclass
class Node:
    kind: Kind
    text: str = ""
    """With `**` around what is bold. A link to lines is followed by them, and a table's cell follows its header."""
    rank: int = 0
    """Of a heading, which holds what follows it. 0 for a node that a tag closes."""
    children: list["Node"] = field(default_factory=list)

    @property
    def whole(self) -> str:
        return "\n".join([self.text, *(child.whole for child in self.children)])


def outline(markdown: str, paths: Paths) -> Node:
    """Blocks of code are left out."""
    from markdown_it import MarkdownIt  # Only this format pays for the import.

    # Indented text in a review is a continuation far more often than it is code.
    rendered = MarkdownIt("commonmark").enable("table").disable("code").render(markdown)
    builder = _Builder(paths)
    for closes, tag, attributes, text in _TAGS.findall(rendered):
        if text:
            builder.words.append(html.unescape(text))
        elif tag:
            builder.tag(tag.lower(), attributes, bool(closes))
    builder.end_block()
    return builder.open[0]


class _Builder:
    def __init__(self, paths: Paths) -> None:
        self.open = [Node("heading")]
        self.words: list[str] = []
        self._paths = paths
        self._by_hash = {hashlib.sha256(path.encode(errors="replace")).hexdigest(): path for path in paths}
        self._link = ""
        self._headers: list[str] = []
        self._column = 0

    def tag(self, tag: str, attributes: str, closes: bool) -> None:
        if tag in ("strong", "b", "code", "br"):
            self.words.append({"code": "`", "br": "\n"}.get(tag, "**"))
        elif tag == "img" and (alt := re.search(r'alt="([^"]*)"', attributes)):
            self.words.append(f"[{alt[1]}] ")
        elif tag == "a":
            self.words.append(self._link if closes else "")
            self._link = "" if closes else self._linked(attributes)
        elif tag in ("table", "th", "td"):
            self._cell(tag, closes)
        elif re.fullmatch(r"h[1-6]", tag):
            self.end_block(int(tag[1]) if closes else 0)
        elif tag in ("p", "ul", "ol", "summary", "hr", "pre", *_CONTAINERS):
            self.end_block()
            self._nest(tag, closes)

    def _nest(self, tag: str, closes: bool) -> None:
        if tag in _CONTAINERS and not closes:
            self._column = 0
            self._add(Node("item"), holds=True)
        elif tag in _CONTAINERS:
            while len(self.open) > 1 and self.open.pop().rank:
                pass
        elif tag == "hr" or (closes and tag in ("ul", "ol", "pre")):
            while self.open[-1].rank >= (_BOLD if tag == "hr" else _LEAD_IN):
                self.open.pop()

    def _cell(self, tag: str, closes: bool) -> None:
        if tag == "table":
            self.end_block()
            self._headers = []
        elif tag == "th" and closes:
            self._headers.append("".join(self.words).strip(" \n*"))
            self.words = []
        elif tag == "td" and not closes and self._column < len(self._headers):
            self.words = ["".join(self.words).strip(), " | " * bool(self._column), f"{self._headers[self._column]}: "]
            self._column += 1

    def _linked(self, attributes: str) -> str:
        """GitHub names a file in a link to a pull request's diff by the hash of its path."""
        if not (link := _LINK.search(attributes)):
            return ""
        path = self._by_hash.get(link[2], "") if link[2] else changed_path(unquote(link[1]), self._paths)
        return f" ({path}:{link[3]}-{link[4] or link[3]})" if path else ""

    def end_block(self, rank: int = 0) -> None:
        blocks: list[list[str]] = []
        written = _DUNDER.sub(r"__\1__", "".join(self.words).replace("\xa0", " "))
        for line in filter(None, map(str.strip, _LINK_ABOVE_TITLE.sub(r"\2 (\1)", written).split("\n"))):
            if not blocks or _OPENS_A_BLOCK.match(line) or _BOLD_LINE.fullmatch(blocks[-1][-1]):
                blocks.append([])
            blocks[-1].append(line)
        self.words = []
        for text in map("\n".join, blocks):
            top = self.open[-1]
            if top.kind == "item" and not top.text and not top.children:
                top.text = text
            elif level := rank or _implied_rank(text):
                while self.open[-1].rank >= level:
                    self.open.pop()
                self._add(Node("heading", text, level), holds=True)
            else:
                self._add(Node("paragraph", text), holds=False)

    def _add(self, node: Node, holds: bool) -> None:
        self.open[-1].children.append(node)
        if holds:
            self.open.append(node)


def _implied_rank(text: str) -> int:
    """A line in bold serves as a heading, and so do a few words before a colon."""
    if text.rstrip("*").endswith(":") and len(text.split()) <= 6:
        return _LEAD_IN
    return _BOLD if _BOLD_LINE.fullmatch(text) else 0
