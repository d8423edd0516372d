"""From a match to the versions of its function: before the change, with the bug, and the clean twin."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from canary.model.lines import split_lines
from canary.plant.dice import Dice
from canary.plant.imports import loses_import
from canary.plant.matching import Match
from canary.plant.omitting import MAX_REACH_LINES, Elsewhere, OmissionRenderer, reach, shifted, unfilled
from canary.plant.operations import LITERAL_NEWLINE, indent_at
from canary.plant.rendering import HERE, HERE_END, MARKS, Renderer
from canary.plant.source import Function, has_word, parse_alone
from canary.plant.variables import Locals

# A planted line may be this long, or as long as the function's longest.
_LINE_WIDTH = 100
_IDLE = re.compile(r"(?m)^\s*([\w.]+) = \1;?$")


@dataclass(frozen=True)
class Version:
    """The function's text, as its author wrote it or as a template rewrote it."""

    text: str
    locals: Locals
    marked: range | None = None
    """The lines that the template marked with `here`, 0-based."""
    also: tuple[int, ...] = ()
    """Other lines that a reviewer may name for the defect, 0-based."""


@dataclass(frozen=True)
class Planting:
    match: Match
    author: Version
    before: Version
    bug: Version
    twin: Version
    evident: tuple[int, ...] = ()
    """For an omission, the author's lines that make it evident, 0-based."""


class Unplantable(Exception):
    """This match makes no sound case. The message says why."""


def plant(match: Match, dice: Dice, elsewhere: Elsewhere | None = None) -> Planting:
    """Without `elsewhere`, an omission takes the function's whole file to be new."""
    template, function = match.template, match.function
    renderer = (
        OmissionRenderer(match, dice, elsewhere, lambda: _as_written(function).locals)
        if template.omission
        else Renderer(match, dice)
    )
    if MARKS.search(function.text) or not renderer.applies():
        raise Unplantable("`where` does not hold")
    author = _as_written(function)
    before, bug, twin = (
        _checked(match, field, _rewritten(match, renderer, field, rewrite), author) if rewrite else author
        for field, rewrite in (("before", template.before), ("bug", template.bug), ("twin", template.twin))
    )
    if bug.text in (author.text, before.text, twin.text):
        raise Unplantable("`bug` gives the same code as `before`, `twin` or the author")
    if template.offers("edit") and twin.text == before.text:
        raise Unplantable("`twin` gives the same code as `before`")
    if not isinstance(renderer, OmissionRenderer):
        return Planting(match, author, before, bug, twin)
    lines = bug.marked or reach(author.text, bug.text, renderer.evident)
    if len(lines) > MAX_REACH_LINES:
        raise Unplantable(f"what makes it evident is over {MAX_REACH_LINES} lines away")
    also = tuple(it for it in shifted(author.text, bug.text, unfilled(match, author.locals)) if it not in lines)
    return Planting(match, author, before, replace(bug, marked=lines, also=also), twin, renderer.evident)


def try_planting(match: Match, dice: Dice, elsewhere: Elsewhere | None = None) -> Planting | None:
    try:
        return plant(match, dice, elsewhere)
    except Unplantable:
        return None


@lru_cache(16)
def _as_written(function: Function) -> Version:
    parsed = parse_alone(function)
    assert parsed
    context, root = parsed
    return Version(function.text, Locals(root, context.index("@"), function.file.language.syntax.variables))


def _rewritten(match: Match, renderer: Renderer, field: str, rewrite: dict[str, str]) -> str:
    edits = []
    for name, source in rewrite.items():
        if name not in match.captures:
            raise match.template.error(f"{field}.{name}", f"the rule has no ${name}. Capture it, or fix the name.")
        if (place := match.captures[name]) is not None:
            edits.append((place, renderer.render(field, source, indent_at(match.function.text, place.start))))
    edits.sort(key=lambda edit: -edit[0].start)
    if any(earlier.stop > later.start for (later, _), (earlier, _) in pairwise(edits)):
        raise Unplantable(f"`{field}` replaces captures that overlap")
    text = match.function.text
    for place, replacement in edits:
        above, below = text[: place.start], text[place.stop :]
        comment = match.function.file.language.syntax.comment
        text = above + replacement + below if replacement else _closed_up(above, below, comment)
    return text


def _closed_up(above: str, below: str, comment: str) -> str:
    """Join the text around deleted code. Whole lines go with their comments, which would give the deletion away."""
    head, _, line_start = above.rpartition("\n")
    line_end, _, tail = below.partition("\n")
    if line_start.strip() or line_end.partition(comment)[0].strip():
        return above + below
    kept, following = split_lines(head + "\n"), split_lines(tail)
    while len(kept) > 1 and kept[-1].lstrip().startswith(comment):
        kept.pop()
    if following[:1] == ["\n"] and (kept[-1] == "\n" or kept[-1].rstrip().endswith((":", "{"))):
        following.pop(0)
    elif kept[-1] == "\n" and (not following or following[0].lstrip().startswith("}")):
        kept.pop()
    return "".join(kept + following)


def _checked(match: Match, field: str, marked: str, author: Version) -> Version:
    """A rewritten function, provided that its language's compiler would take it."""
    language = match.function.file.language
    marked = marked.replace(LITERAL_NEWLINE, "\n")
    text = MARKS.sub("", marked)
    root = language.parse(match.context.replace("@", text))
    # Code that the running Python is too old to compile is left to the parser alone.
    if language.is_broken(root) or (not language.compiles(text) and language.compiles(author.text)):
        raise Unplantable(f"`{field}` gives code that does not compile:\n{text}")
    variables = Locals(root, match.context.index("@"), language.syntax.variables)
    if undefined := (variables.outside - author.locals.outside) & author.locals.declared:
        raise Unplantable(f"`{field}` leaves {min(undefined)} undefined")
    if unread := variables.unread and variables.unread - author.locals.unread:
        raise Unplantable(f"`{field}` leaves {min(unread)} unused")
    if field != "before" and language.syntax.imports_must_be_used and loses_import(match, text):
        raise Unplantable(f"`{field}` leaves an import unused")
    if match.template.omission and _IDLE.search(text) and not _IDLE.search(author.text):
        raise Unplantable(f"`{field}` assigns a variable to itself")
    if _width(text) > max(_LINE_WIDTH, _width(author.text)):
        raise Unplantable(f"`{field}` gives a line of over {_LINE_WIDTH} characters")
    if any(has_word(text, name) for name in match.template.imports) and not match.function.file.imports:
        raise Unplantable(f"`{field}` needs an import, and the file has none to put it beside")
    if HERE not in marked:
        return Version(text, variables)
    first, last = marked.count("\n", 0, marked.index(HERE)), marked.count("\n", 0, marked.rindex(HERE_END))
    return Version(text, variables, range(first, last + 1))


def _width(text: str) -> int:
    return max(map(len, text.split("\n")))
