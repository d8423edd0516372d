"""Where in a file the templates' rules match."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from ast_grep_py import SgNode

from canary.generate.language import find_all, span
from canary.generate.source import MAX_FUNCTION_CHARACTERS, Function, Import, SourceFile, functions, imports
from canary.generate.template import WHOLE_MATCH, Template


class Unparsable(Exception):
    pass


@dataclass(frozen=True, eq=False)
class Match:
    """Plain data, so that the parse tree can be freed."""

    template: Template
    function: Function
    innermost: str
    """The name of the function right around the match, which can be nested in `function`."""
    captures: dict[str, range | None]
    """Places in the function's text. None for a metavariable that this match left empty."""
    strings: tuple[range, ...]
    """The function's literals that span lines."""
    imports: tuple[Import, ...]

    @property
    def site(self) -> str:
        return f"{self.function.file.path}:{self.function.label}:{self.template.defect}"


def may_match(template: Template, text: str) -> bool:
    """Whether `text` has all of a template's `mentions` within one function's reach. Far quicker than parsing."""
    if not template.mention_choices:
        return True
    first, *others = template.mention_choices
    for word in first:
        position = text.find(word)
        while position >= 0:
            near = text[max(position - MAX_FUNCTION_CHARACTERS, 0) : position + MAX_FUNCTION_CHARACTERS]
            if all(any(map(near.__contains__, choices)) for choices in others):
                return True
            position = text.find(word, position + 1)
    return False


def find_matches(file: SourceFile, templates: Sequence[Template]) -> list[Match]:
    """Every match inside a function, in the file's order. Raises Unparsable."""
    language = file.language
    root = language.parse(file.text)
    if "\r" in file.text or (not language.syntax.grammar_has_gaps and file.text.strip() and language.is_broken(root)):
        raise Unparsable
    file_imports = cache(lambda: imports(file, root))
    rarest = {word for template in templates for word in (template.mention_choices or [[""]])[0]}
    matches = []
    for function, node in functions(file, root, rarest):
        for template in templates:
            for found in run_rule(template, node) if may_match(template, function.text) else ():
                if (captures := _captures(template, found, function)) is not None:
                    strings = (string for string in find_all(node, language.syntax.strings) if "\n" in string.text())
                    places = tuple(_place([string], function) for string in strings)
                    innermost = _innermost(found, node, function)
                    matches.append(Match(template, function, innermost, captures, places, file_imports()))
    return matches


def run_rule(template: Template, node: SgNode) -> list[SgNode]:
    try:
        return node.find_all(template.query)
    except Exception as error:  # ast-grep raises plain exceptions.
        causes = str(error).partition("Stack backtrace")[0].rpartition("Caused by:")[2]
        raise template.error("rule", " ".join(re.sub(r"(?m)^\s*\d+: ", "", causes).split())) from None


def _captures(template: Template, found: SgNode, function: Function) -> dict[str, range | None] | None:
    """None if the rule reached outside the function, where the diff would not show it."""
    captures: dict[str, range | None] = {WHOLE_MATCH: _place([found], function)}
    for name in template.metavariables:
        nodes = [single] if (single := found.get_match(name)) else found.get_multiple_matches(name)
        captures[name] = _place(nodes, function) if nodes else None
    inside = all(place.start >= 0 and place.stop <= len(function.text) for place in captures.values() if place)
    return captures if inside else None


def _place(nodes: Iterable[SgNode], function: Function) -> range:
    spans = [span(node) for node in nodes]
    start, stop = spans[0].start - function.start, spans[-1].stop - function.start
    # Some grammars count the line end into a block.
    return range(start, stop - (0 < stop <= len(function.text) and function.text[stop - 1] == "\n"))


def _innermost(found: SgNode, outer: SgNode, function: Function) -> str:
    place = span(found)
    nested = find_all(outer, function.file.language.syntax.function)
    around = [node for node in nested if span(node).start <= place.start and place.stop <= span(node).stop]
    return around[-1]["NAME"].text() if around else function.name
