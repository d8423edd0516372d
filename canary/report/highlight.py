"""A diff as numbered rows of coloured pieces. The pieces are plain text: the page's template escapes them."""

from collections.abc import Iterator
from dataclasses import dataclass

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_for_filename
from pygments.lexers.special import TextLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String, is_token_subtype
from pygments.util import ClassNotFound

from canary.model.case import Case
from canary.model.diff import FilePatch, Hunk, parse_patch
from canary.system.text import printable

Pieces = list[tuple[str, str]]

_STYLES = {
    Comment: "comment",
    String: "string",
    Number: "number",
    Keyword: "keyword",
    Operator.Word: "keyword",
    Name.Function: "name",
    Name.Class: "name",
    Name.Tag: "name",
}
_SIGNS = {"+": "added", "-": "removed", " ": "context"}
_MOST_LEXED_CHARACTERS = 100_000


@dataclass(frozen=True)
class DiffRow:
    style: str
    number: int | None
    sign: str
    pieces: Pieces
    """A CSS class, or nothing, and a text for each."""
    marked: bool = False
    """Whether the defect is on this line."""


def highlighted(case: Case) -> list[tuple[str, list[DiffRow]]]:
    """Each file's path and rows."""
    return [(printable(file.path), list(_rows(case, file))) for file in parse_patch(case.change.diff)]


def _rows(case: Case, file: FilePatch) -> Iterator[DiffRow]:
    place = case.location if case.expected == "bug" else None
    defect = range(place.start_line, place.end_line + 1) if place and place.path == file.path else range(0)
    lexer = _lexer(file.path if len(case.change.diff) <= _MOST_LEXED_CHARACTERS else "")
    for index, hunk in enumerate(file.hunks):
        if index:
            yield DiffRow("gap", None, "", [("", printable(hunk.heading) or "\u22ef")])
        yield from _hunk_rows(hunk, lexer, defect)


def _hunk_rows(hunk: Hunk, lexer: Lexer, defect: range) -> Iterator[DiffRow]:
    # Each side is lexed whole, so that a string or comment of several lines keeps its colour.
    before, after = iter(_lex(hunk.before, lexer)), iter(_lex(hunk.after, lexer))
    for line in hunk.lines:
        old = next(before) if line.sign != "+" else []
        if line.sign == "-":
            yield DiffRow(_SIGNS["-"], None, "-", old)
        else:
            yield DiffRow(_SIGNS[line.sign], line.number, line.sign, next(after), line.number in defect)


def _lexer(path: str) -> Lexer:
    try:
        return get_lexer_for_filename(path)
    except ClassNotFound:
        return TextLexer()


def _lex(lines: list[str], lexer: Lexer) -> list[Pieces]:
    rows: list[Pieces] = [[]]
    code = "".join(printable(line).removesuffix("\n") + "\n" for line in lines)
    for _, token, text in lexer.get_tokens_unprocessed(code):
        style = next((style for kind, style in _STYLES.items() if is_token_subtype(token, kind)), "")
        for index, part in enumerate(text.split("\n")):
            if index:
                rows.append([])
            if part:
                rows[-1].append((style, part))
    return rows
