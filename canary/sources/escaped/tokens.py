"""Source code in any language as tokens, each with the part that it plays."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, takewhile
from typing import Any, Literal, NamedTuple

from ast_grep_py import SgNode, SgRoot

from canary.model.languages import FileType, file_type
from canary.model.lines import differences, split_lines
from canary.plant.excerpts import Excerpts

Role = Literal["code", "string", "comment", "type", "import", "markup", "logging", "test"]

_TYPE = re.compile(r"type|type_(annotation|arguments|parameters|identifier|alias_\w+)|interface_declaration|\w+_type")
_IMPORT = re.compile(r"(future_)?import_\w+|(namespace_)?use_declaration|using_directive|preproc_include")
_STRING = re.compile(r"(\w+_)?string(_literal)?|heredoc\w*|nowdoc|regex")
_CALL = re.compile(r"(\w+_)?(call|invocation)(_expression)?")
_LOGGING = re.compile(r"(?i)(\$?\w+(\.|->))?_?(s?log(ger|ging|rus)?|console|debug|e?print(ln|f)?|warnings)\b[.:!(-]")
_VISIBILITY = {"public", "protected", "private", "internal", "visibility_modifier"}
_TYPED = {"parameter": "type", "variable_declaration": "type", "method_declaration": "returns"}
_TEST_MARK = re.compile(r"#\[(cfg\((all\()?test|(\w+::)?test)\b")
_STYLE = re.compile(r"(className|class|style|sx|css)=")
_COMPONENTS = {"vue", "svelte"}
_BLOCK = re.compile(r"(?ms)^<(script|style)\b[^\n]*>[ \t\r]*\n(.*?)^[ \t]*</\1>")
_LABEL = 40  # characters of a node's start that are enough to know it by


class Token(NamedTuple):
    text: str
    role: Role
    start: int
    """In characters."""


class Code:
    def __init__(self, path: str, text: str) -> None:
        self.path, self.text, self.lines = path, text, split_lines(text)
        self._language, self._grammar = file_type(path) or FileType("text", None)
        self._read: list[Token] = []
        self._excerpts = Excerpts(text, self._grammar)

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(map(len, self.lines))]

    @cached_property
    def _root(self) -> SgNode | None:
        if self._grammar:
            return SgRoot(self.text, self._grammar).root()
        scripts = [block.span(2) for block in self._blocks if block[1] == "script"]
        return SgRoot(_only(self.text, scripts), "typescript").root() if scripts else None

    @cached_property
    def _blocks(self) -> list[re.Match[str]]:
        """A component's scripts and styles."""
        return list(_BLOCK.finditer(self.text)) if self._language in _COMPONENTS else []

    def tokens(self, lines: range) -> list[Token]:
        """Those that lie on these 0-based lines, wholly or in part."""
        if not lines:
            return []
        start, stop = self._starts[lines.start], self._starts[lines.stop]
        block = next((it[1] for it in self._blocks if it.start(2) < stop and start < it.end(2)), None)
        if block == "style":
            return [Token(self.text[start:stop], "markup", start)]
        root, cut = self._excerpts.around(start, stop) or (self._root if self._grammar or block else None, 0)
        found = _parsed(root, start - cut, stop - cut, cut) if root else self._lexed(start, stop)
        return [token for token in found if token.text.strip()]

    def line_of(self, token: Token) -> int:
        return bisect_right(self._starts, token.start) - 1

    def without(self, tokens: list[Token], lines: range) -> list[str]:
        """These lines with some tokens cut out. A line that held nothing else goes too."""
        kept = []
        for number in lines:
            line, offset = self.lines[number], self._starts[number]
            body = line.rstrip("\r\n")
            cut = body
            for token in reversed(tokens):
                first, last = token.start - offset, token.start + len(token.text) - offset
                if last > 0 and first < len(body):
                    head, tail = cut[: max(first, 0)], cut[last:]
                    cut = head + tail.lstrip() if tail.strip() else head.rstrip()
            if cut.strip() or cut == body:
                kept.append(cut + line[len(body) :])
        return kept

    def is_broken_by(self, text: str) -> bool:
        """Whether another version of the file has more errors of syntax."""
        other = Code(self.path, text)
        places = (it.new for it in differences(self.lines, other.lines))
        spans = ((other._starts[max(it.start - 1, 0)], other._starts[it.stop]) for it in places)
        if all(other._excerpts.around(*span) for span in spans):
            return False
        errors = _errors(other._root)
        return errors > 0 and errors > _errors(self._root)

    def moves_statement(self, lines: range, replacement: list[str]) -> bool:
        """Whether Python's lines, when they differ only in indentation, end up in another block."""
        old = self.lines[lines.start : lines.stop]
        if old == replacement or [line.lstrip() for line in old] != [line.lstrip() for line in replacement]:
            return False
        moved = "".join([*self.lines[: lines.start], *replacement, *self.lines[lines.stop :]])
        return _block_sizes(self._root) != _block_sizes(Code(self.path, moved)._root)

    def _lexed(self, start: int, stop: int) -> list[Token]:
        """For a language that has no grammar here. A lexer is slow, so it reads once, and no further than it must."""
        while (not self._read or self._read[-1].start < stop) and (token := next(self._unread, None)):
            self._read.append(token)
        first = max(bisect_right(self._read, start, key=lambda token: token.start) - 1, 0)
        return self._read[first : bisect_left(self._read, stop, key=lambda token: token.start)]

    @cached_property
    def _unread(self) -> Iterator[Token]:
        return _lex(self._language, self.text)


def _lex(language: str, source: str) -> Iterator[Token]:
    from pygments import lexers, token, util

    try:
        lexer = lexers.get_lexer_by_name(language)
    except util.ClassNotFound:
        lexer = lexers.get_lexer_by_name("html")  # The table's other such files are components, with a script.
    roles: dict[Any, Role] = {
        token.Comment: "comment",
        token.String.Doc: "comment",
        token.String: "string",
        token.Keyword.Type: "type",
        token.Name.Tag: "markup",
        token.Name.Attribute: "markup",
    }
    place = 0
    for _, kind, text in lexer.get_tokens_unprocessed(source):
        role: Role = next((role for wide, role in roles.items() if kind in wide), "code")
        yield Token(text.rstrip(), "markup" if kind is token.Text and " " in text.strip() else role, place)
        place += len(text)


def _only(text: str, spans: list[tuple[int, int]]) -> str:
    """With blanks outside the spans, so that every character keeps its place."""
    kept = ""
    for start, stop in spans:
        kept = kept.ljust(start, "\n") + text[start:stop]
    return kept


def _errors(root: SgNode | None) -> int:
    return len(root.find_all(kind="ERROR")) if root else 0


def _block_sizes(root: SgNode | None) -> list[int]:
    return [len(block.children()) for block in root.find_all(kind="block")] if root else []


def _parsed(root: SgNode, start: int, stop: int, cut: int) -> Iterator[Token]:
    waiting: list[tuple[SgNode, Role]] = [(root, "code")]
    while waiting:
        node, role = waiting.pop()
        role = _role(node, role)
        if role in ("comment", "string") or node.is_leaf():
            yield Token(node.text().rstrip("\r\n"), role, cut + node.range().start.index)
        else:
            children = node.children()
            first = bisect_right(children, start, key=lambda child: child.range().end.index)
            last = bisect_left(children, stop, key=lambda child: child.range().start.index)
            waiting += ((child, role) for child in reversed(children[first:last]))


def _marks_a_type(sign: SgNode) -> bool:
    if sign.kind() in (":", "->", "?"):
        following = sign.next()
        return following is not None and bool(_TYPE.fullmatch(following.kind()))
    parent = sign.parent() if sign.kind() in ("as", "satisfies", "!", "const") else None
    return parent is not None and parent.kind() in ("as_expression", "satisfies_expression", "non_null_expression")


def _is_declared_type(name: SgNode) -> bool:
    """C# has no kind of node for a type's name."""
    parent = name.parent()
    return bool(parent and parent.kind() in _TYPED and parent.field(_TYPED[parent.kind()]) == name)


def _is_rust_test(item: SgNode) -> bool:
    marks = takewhile(lambda it: it.kind() == "attribute_item", item.prev_all())
    return any(_TEST_MARK.match(it.text()) for it in marks)


def _role(node: SgNode, around: Role) -> Role:
    kind = node.kind()
    if "comment" in kind or (kind == "expression_statement" and [it.kind() for it in node.children()] == ["string"]):
        return "comment"
    if kind == "jsx_expression":
        parent = node.parent()
        return "markup" if parent and _STYLE.match(parent.text()[:_LABEL]) else "code"
    if around != "code":
        return around
    if kind in _VISIBILITY or (kind == "marker_annotation" and "null" in node.text().lower()):
        return "type"
    if not node.is_named():
        return "type" if _marks_a_type(node) else "code"
    if _STRING.fullmatch(kind):
        return "string"
    if _IMPORT.fullmatch(kind):
        return "import"
    if _TYPE.fullmatch(kind) or (kind in ("identifier", "generic_name") and _is_declared_type(node)):
        return "type"
    if kind in ("mod_item", "function_item") and _is_rust_test(node):
        return "test"
    if kind.startswith("jsx_") or kind == "text":
        return "markup"
    return "logging" if _CALL.fullmatch(kind) and _LOGGING.match(node.text()[:_LABEL]) else "code"
