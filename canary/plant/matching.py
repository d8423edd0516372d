"""Where in a function a template's rule matches."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from ast_grep_py import SgNode

from canary.plant.language import find_all, refusal, span
from canary.plant.source import MAX_FUNCTION_CHARACTERS, Function, parse_alone
from canary.plant.template import WHOLE_MATCH, Template
from canary.plant.workers import timed


@dataclass(frozen=True, eq=False)
class Match:
    """Plain data, so that the parse tree can be freed."""

    template: Template
    function: Function
    context: str
    """The code around the function, at `@`, with which it parses."""
    innermost: str
    """The name of the function right around the match, which can be nested in `function`."""
    captures: dict[str, range | None]
    """Places in the function's text. None for a metavariable that this match left empty."""
    strings: tuple[range, ...]
    """The function's literals that span lines."""
    parameters: tuple[range, ...]
    """The parameter lists of the functions around the match."""

    @property
    def site(self) -> str:
        return self.function.site(self.template.defect)


def may_match(template: Template, text: str) -> bool:
    """Whether `text` has all of a template's `mentions` within one function's reach. Far quicker than parsing."""
    if not template.mention_choices or len(text) <= MAX_FUNCTION_CHARACTERS:
        return _has_all(text, template.mention_choices)
    first, *others = template.mention_choices
    for word in first:
        position = text.find(word)
        while position >= 0:
            near = text[max(position - MAX_FUNCTION_CHARACTERS, 0) : position + MAX_FUNCTION_CHARACTERS]
            if _has_all(near, others):
                return True
            position = text.find(word, position + 1)
    return False


def _has_all(text: str, mentions: list[list[str]]) -> bool:
    for choices in mentions:
        for word in choices:
            if word in text:
                break
        else:
            return False
    return True


def find_matches(function: Function, template: Template) -> Iterator[Match]:
    """The rule sees the function alone, as the reviewer will."""
    parsed = parse_alone(function) if may_match(template, function.text) else None
    if parsed is None:
        return
    context, root = parsed
    offset = context.index("@")

    def place(nodes: Iterable[SgNode]) -> range:
        spans = [span(node) for node in nodes]
        start, stop = spans[0].start - offset, spans[-1].stop - offset
        # Some grammars count the line end into a block.
        return range(start, stop - (function.text[stop - 1 : stop] == "\n"))

    matched = run_rule(template, root)
    if not matched:
        return
    literals, functions = _landmarks(function)
    strings, names = tuple(place([it]) for it in literals), [(place([it]), it["NAME"].text()) for it in functions]
    for found in matched:
        captures: dict[str, range | None] = {WHOLE_MATCH: place([found])}
        for name in template.metavariables:
            nodes = [single] if (single := found.get_match(name)) else found.get_multiple_matches(name)
            captures[name] = place(nodes) if nodes else None
        if all(it.start >= 0 and it.stop <= len(function.text) for it in captures.values() if it):
            whole = place([found])
            around = [name for extent, name in names if extent.start <= whole.start and whole.stop <= extent.stop]
            parameters = tuple(place([it]) for outer in found.ancestors() if (it := outer.field("parameters")))
            yield Match(template, function, context, [function.name, *around][-1], captures, strings, parameters)


@lru_cache(16)
def _landmarks(function: Function) -> tuple[list[SgNode], list[SgNode]]:
    """Its literals that span lines, and the functions in it. One that is only named after a call has no name."""
    parsed, syntax = parse_alone(function), function.file.language.syntax
    assert parsed
    literals = [it for it in find_all(parsed[1], syntax.strings) if "\n" in it.text()]
    return literals, [it for it in find_all(parsed[1], syntax.function) if it.kind() != "call_expression"]


def run_rule(template: Template, node: SgNode) -> list[SgNode]:
    try:
        with timed(template.place("rule")):
            return node.find_all(template.ascii_query if node.text().isascii() else template.query)
    except Exception as error:  # ast-grep raises plain exceptions.
        raise template.error("rule", refusal(error)) from None
