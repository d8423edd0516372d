"""A source file, and the functions in it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate

from ast_grep_py import SgNode

from canary.model.lines import split_lines
from canary.plant.excerpts import Excerpts
from canary.plant.language import Language, find_all, is_comment
from canary.system.errors import UsageError

# A case shows its whole function, and a longer one could not be judged at a glance.
MAX_FUNCTION_LINES = 60
MAX_FUNCTION_CHARACTERS = 4000
_LONGER_IN_COMMITS = 2  # times. Their diffs are long anyway.

BOM = "\ufeff"


class Unparsable(Exception):
    pass


@dataclass(frozen=True, eq=False)
class SourceFile:
    path: str
    language: Language
    original: str
    """As it is stored, with any BOM and CRLFs."""

    @cached_property
    def text(self) -> str:
        """What templates see: the same however the file was saved."""
        text = self.original.removeprefix(BOM).replace("\r\n", "\n")
        return text if text.endswith("\n") else text + "\n"

    @cached_property
    def functions(self) -> "list[Function]":
        """The outermost ones that are short enough to show whole. Raises Unparsable."""
        return self.functions_at(None)

    def functions_at(self, lines: set[int] | None) -> "list[Function]":
        """Those that have code in any of these 0-based lines, which a commit adds."""
        root = self.language.parse(self.text)
        forgiven = self.language.syntax.grammar_has_gaps or not self.text.strip()
        if "\r" in self.text or (not forgiven and self.language.is_broken(root)):
            raise Unparsable
        return list(_functions(self, root, lines))

    def rough_functions_at(self, lines: set[int]) -> "list[Function]":
        """As `functions_at`, but from excerpts, so a label may lack its number and the rest may not parse."""
        starts = [0, *accumulate(map(len, split_lines(self.text)))]
        root = self.language.parse(Excerpts(self.text, self.language.grammar).blanked(starts[it] for it in lines))
        return self.functions_at(lines) if root.find(kind="ERROR") else list(_functions(self, root, lines))

    @cached_property
    def imports(self) -> "tuple[Import, ...]":
        return _imports(self, self.language.parse(self.text))

    @cached_property
    def is_misindented(self) -> bool:
        return self.language.is_misindented(self.text)

    @cached_property
    def quote(self) -> str:
        return "'" if self.text.count("'") > self.text.count('"') else '"'

    @cached_property
    def brace(self) -> str:
        """What opens a block, from the end of its heading."""
        return "\n{" if len(re.findall(r"(?m)^\s*\{$", self.text)) > self.text.count(") {\n") else " {"

    @cached_property
    def semicolon(self) -> str:
        return ";" if self.text.count(";\n") > self.text.count(")\n") else ""


@dataclass(frozen=True)
class Import:
    lines: range
    text: str
    name: str | None
    """The name that it brings in, if that is only one."""


@dataclass(frozen=True, eq=False)
class Function:
    """Whole lines of a file, with the function's decorators and the comment above it."""

    file: SourceFile
    label: str
    """Its name, with a number if an earlier function in the file has that name too."""
    name: str
    lines: range
    """0-based."""
    start: int
    stop: int
    """Where it starts and stops in the file's text."""
    removable: bool
    """Whether the file still parses, and still makes sense, without these lines."""

    @property
    def text(self) -> str:
        return self.file.text[self.start : self.stop]

    @cached_property
    def indent_step(self) -> str:
        indents = sorted({found[1] for found in re.finditer(r"^([ \t]*)[^\s*]", self.text, re.MULTILINE)}, key=len)
        return indents[1].removeprefix(indents[0]) if len(indents) > 1 else "    "

    @cached_property
    def named_elsewhere(self) -> bool:
        return has_word(self.rest_of_file(), self.name)

    def site(self, defect: str) -> str:
        return f"{self.file.path}:{self.label}:{defect}"

    def rest_of_file(self) -> str:
        return self.file.text[: self.start] + self.file.text[self.stop :]


def has_word(text: str, word: str) -> bool:
    # Looking behind only after the literal keeps the regex engine's quick scan.
    return word in text and re.search(rf"{re.escape(word)}(?<!\w.{{{len(word)}}})(?!\w)", text) is not None


@lru_cache(32)
def parse_alone(function: Function) -> tuple[str, SgNode] | None:
    """The first of its language's contexts in which a function parses, and the tree there."""
    language, contexts = function.file.language, function.file.language.syntax.contexts
    for context in contexts:
        root = language.parse(context.replace("@", function.text))
        # With nothing to choose between, the check is left to the versions that a template makes.
        if len(contexts) == 1 or not language.is_broken(root):
            return context, root
    return None


def _functions(file: SourceFile, root: SgNode, wanted: set[int] | None) -> Iterator[Function]:
    syntax, text = file.language.syntax, file.text
    seen: Counter[str] = Counter()
    taken_until, room = 0, 1 if wanted is None else _LONGER_IN_COMMITS
    for inner in find_all(root, syntax.function):
        if (captured := inner.get_match("NAME")) is None:
            raise UsageError(f"{file.language.file}: function: a match has no $NAME. Capture it in every branch.")
        name = captured.text()
        seen[name] += 1
        node = inner
        while (parent := node.parent()) and parent.kind() in syntax.wrappers:
            node = parent
        extent = node.range()
        if wanted is not None and wanted.isdisjoint(range(extent.start.line, extent.end.line + 1)):
            continue
        first, last = _with_leaders(node, syntax.leaders, text).range().start, extent.end
        end = last.index - (last.column == 0)  # A YAML block takes in its last line end.
        start, stop = text.rfind("\n", 0, first.index) + 1, text.index("\n", end) + 1
        lines = range(first.line, last.line + (last.column > 0))
        if (
            start < taken_until
            or len(lines) > room * MAX_FUNCTION_LINES
            or stop - start > room * MAX_FUNCTION_CHARACTERS
        ):
            continue
        taken_until = stop
        alone_on_its_lines = not text[start : first.index].strip() and not text[end:stop].strip(" \t\n;,")
        removable = (
            alone_on_its_lines and _leaves_a_valid_block(node) and not (syntax.kept and re.search(syntax.kept, name))
        )
        label = name if seen[name] == 1 else f"{name}#{seen[name]}"
        yield Function(file, label, name, lines, start, stop, removable)


def _imports(file: SourceFile, root: SgNode) -> tuple[Import, ...]:
    found = []
    for node in find_all(root, file.language.syntax.imports):
        extent, name = node.range(), node.get_match("NAME")
        start, stop = file.text.rfind("\n", 0, extent.start.index) + 1, file.text.index("\n", extent.end.index)
        text = file.text[start:stop]
        words = re.findall(r"\w+", name.text()) if name and text.strip() == node.text() and "," not in text else []
        found.append(Import(range(extent.start.line, extent.end.line + 1), text, words[-1] if words else None))
    return tuple(found)


def _with_leaders(node: SgNode, kinds: list[str], text: str) -> SgNode:
    while (above := node.prev()) and (is_comment(above) or above.kind() in kinds):
        extent = above.range()
        starts_its_line = not text[extent.start.index - extent.start.column : extent.start.index].strip()
        if not starts_its_line or extent.end.line + 1 < node.range().start.line:
            break
        node = above
    return node


def _leaves_a_valid_block(node: SgNode) -> bool:
    if len(node.ancestors()) == 1:
        return True
    for step in (SgNode.prev, SgNode.next):
        other = step(node)
        while other and (is_comment(other) or not other.is_named()):
            other = step(other)
        if other:
            return True
    return False
