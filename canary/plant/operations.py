"""What a template can do to captured code, and ask of it, on the parse tree. The same in every language.

An operation that does not apply gives its code back as it is, and a match whose bug changes nothing is passed over.
"""

import re
from collections.abc import Callable, Iterator
from functools import wraps
from itertools import pairwise
from typing import Any, Self

from ast_grep_py import SgNode

from canary.plant.language import is_comment, span
from canary.plant.matching import Match
from canary.plant.source import parse_alone

LITERAL_NEWLINE = "\ue002"  # inside a string literal, where indenting would change the value

Edit = tuple[range, str]

_OPPOSITES = {"==": "!=", "===": "!==", "<": ">=", ">": "<="}
_NUDGED = {"<": "<=", ">": ">="}

# Grammars name their nodes much alike, so these hold for the kinds of a user's language too.
_LOOSE = re.compile(
    r"binary|boolean|comparison|conditional_exp|ternary|lambda|arrow|assignment|named_expression|instanceof|infix"
    r"|junction|equality|^(is|as|in)_"
)
_CHOICE = re.compile(r"^(if|conditional|ternary)(_statement|_expression)?$")
_BRANCHING = re.compile(r"^(if|conditional|ternary|while|for|enhanced_for|foreach|switch|match|try_st)|comprehension")
_NESTED = re.compile(r"lambda|closure|arrow_function|func_literal|^(local_)?function_(def|decl|exp|item|stat)|^class_")
_BLOCK = re.compile(r"block$|body$|^statement_list$|^statements$|^compound_statement$")
_WRAPPER = re.compile(r"^(parenthesized|await|not|unary|prefix_unary|try_exp|non_null)")
_EXIT = re.compile(r"^(return|raise|throw)(_statement|_expression)?$")
_JUMP = re.compile(r"(return|raise|throw|continue|break|goto)\b")


class Code(str):
    """A stretch of the function, moved to the left margin, with the edits that operations have made in it."""

    _match: Match
    _place: range
    _edits: tuple[Edit, ...]

    @classmethod
    def at(cls, match: Match, place: range, edits: tuple[Edit, ...] = ()) -> Self:
        original = text = match.function.text
        for string in match.strings:
            protected = text[string.start : string.stop].replace("\n", LITERAL_NEWLINE)
            text = text[: string.start] + protected + text[string.stop :]
        text = text[: place.stop]
        ordered = sorted(edits, key=lambda edit: (edit[0].start, edit[0].stop))
        # Two removals may both claim the comma between them.
        if any(first.stop > second.start and (one or other) for (first, one), (second, other) in pairwise(ordered)):
            raise ValueError("two operations change the same code. Use one of them.")
        limit = place.stop
        for where, new in reversed(ordered):
            stop, limit = min(where.stop, limit), where.start
            text = text[: where.start] + indented(new, indent_at(original, where.start)) + text[stop:]
        code = cls(text[place.start :].replace("\n" + indent_at(original, place.start), "\n"))
        code._match, code._place, code._edits = match, place, edits
        return code


def indent_at(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip(" \t"))]


def indented(text: str, indent: str) -> str:
    return re.sub(r"\n(?=[^\n])", "\n" + indent, text)


def negate(code: Code) -> Code:
    """The opposite condition, as a person would write it."""
    syntax, node = code._match.function.file.language.syntax, _bare(_node(code))
    place, parts = _place(code, node), _parts(node)
    if len(parts) == 1 and node.children()[0].text() in ("!", "not", syntax.negation.strip()):
        outer = node.parent()
        operand = parts[0] if outer and _LOOSE.search(outer.kind()) else _bare(parts[0])
        kept = _place(code, operand)
        return _edited(code, (range(place.start, kept.start), ""), (range(kept.stop, place.stop), ""))
    if flipped := _with_operator(code, node, _OPPOSITES | syntax.opposites):
        return flipped
    opening, closing = ("(", ")") if _LOOSE.search(node.kind()) else ("", "")
    return _edited(code, (_point(place.start), syntax.negation + opening), (_point(place.stop), closing))


def nudge(code: Code) -> Code:
    """A comparison that takes in its bound if it left it out, and the other way round."""
    return _with_operator(code, _bare(_node(code)), _NUDGED) or code


def swap(code: Code, *parts: str) -> Code:
    """Two parts change places, with their comments. Default: the branches of a choice, or the two operands."""
    if not parts:
        node = _bare(_node(code))
        found = _parts(node)
        if _CHOICE.search(node.kind()) and len(found) == 3:
            branches = node.field("consequence"), node.field("alternative")
            yes, no = branches if branches[0] else (found[0], found[2])  # Python's condition stands in the middle.
            found = [_parts(it)[0] if it.kind() == "else_clause" else it for it in (yes, no) if it]
        parts = tuple(_code(code, it) for it in found) if len(found) == 2 else ("", "")
    if not all(parts):
        return code
    one, other = (_with_comments(code, _within(code, part)) for part in parts)
    if not _holds(code._place, one) or not _holds(code._place, other):
        return code
    return _edited(code, (one, _stretch(code, other)), (other, _stretch(code, one)))


def put(code: Code, part: str, new: str) -> Code:
    """Unlike Jinja2's `replace`, only that one place changes."""
    return _edited(code, (_within(code, part), str(new))) if part else code


def remove(code: Code, part: str) -> Code:
    """A statement goes with its lines and comments, an item with its comma, and an operand with its operator."""
    if not part:
        return code
    place, text = _within(code, part), code._match.function.text
    node = _nodes(code, place)[0]
    before, after, parent = node.prev(), node.next(), node.parent()
    start, stop = place.start, place.stop
    if parent and _LOOSE.search(parent.kind()) and len(operands := _parts(parent)) == 2:
        left, right = (_place(code, it) for it in operands)
        start, stop = (start, right.start) if start == left.start else (left.stop, stop)
    elif after and after.text() == "," and (following := after.next()) and following.is_named():
        stop = _place(code, following).start
    elif before and before.text() == ",":
        start = _place(code, before).start
    elif after and after.text() == ",":
        stop = _place(code, after).stop
    else:
        whole = _with_comments(code, place)
        start, stop = whole.start, whole.stop
        head, tail = text[code._place.start : max(start, code._place.start)], text[stop : code._place.stop]
        if (head.strip() and not head.rstrip().endswith(("{", ":"))) or tail.strip()[:1] == "}":
            start -= len(head) - len(head.rstrip())
        else:
            stop += len(tail) - len(tail.lstrip())
    return _edited(code, (range(max(start, code._place.start), min(stop, code._place.stop)), ""))


def unwrap(code: Code) -> Code:
    """The statements of a block, or of an `if`, `try`, loop or the like. What is inside brackets, `await` or `not`."""
    node = _node(code)
    blocks = (it for it in (node, *node.children()) if _BLOCK.search(it.kind()))
    block = node.field("consequence") or node.field("body") or next(blocks, None)
    if block is None:
        parts = _parts(node)
        return _code(code, parts[0]) if len(parts) == 1 and _WRAPPER.search(node.kind()) else code
    place, braced = _place(code, block), block.text().startswith("{")
    return _stripped(code, range(place.start + braced, place.stop - braced))


def upto(code: Code, part: str) -> Code:
    """What comes before a part, with the line end that leads to it."""
    return _stretch(code, range(code._place.start, _within(code, part).start)) if part else code


def after(code: Code, part: str) -> Code:
    return _stripped(code, range(_within(code, part).stop, code._place.stop)) if part else code


def before_exits(code: Code, statement: str, count: int | None = None) -> Code:
    """`statement` goes above each return, raise and throw that starts a line, or above the first `count`."""
    text = code._match.function.text
    starts = [start for node in _exits(code) if _starts_line(text, start := _place(code, node).start)]
    return _edited(code, *((range(it, it + 1), f"{statement}\n{text[it]}") for it in starts[:count]))


def is_leaving(code: Code) -> bool:
    """Whether its last statement is a return, raise, throw, break or continue."""
    statements = [node for node in _top(unwrap(code) if code.startswith("{") else code) if not is_comment(node)]
    return bool(statements and _JUMP.match(statements[-1].text()))


def is_exiting(code: Code) -> bool:
    """Whether it holds a return, raise or throw of its own function."""
    return any(_exits(code))


def is_commented(code: Code) -> bool:
    """Whether a comment stands in it, right above it or beside it, and would be wrong if the code moved."""
    top, text = _top(code), code._match.function.text
    above, beside = (_neighbour(top[0], SgNode.prev), _neighbour(top[-1], SgNode.next)) if top else (None, None)
    return (
        any(map(is_comment, _descendants(code)))
        or bool(above and is_comment(above) and _starts_line(text, _place(code, above).start))
        or bool(beside and is_comment(beside) and "\n" not in text[code._place.stop : _place(code, beside).start])
    )


def is_dereferencing(code: Code, value: str) -> bool:
    """Whether the first thing that it does with `value` is to take a member or an element, under no condition."""
    node = next((it for it in _descendants(code) if it.text() == value and not _is_member(it)), None)
    # Python's None has members such as `__class__`.
    if node is None or not re.match(r"\s*(\.(?!__)\w|\[|->)", code._match.function.text[_place(code, node).stop :]):
        return False
    while (parent := node.parent()) and _holds(code._place, _place(code, parent)):
        first = parent.field("condition") or parent.field("value") or parent.field("right")
        skippable = _BRANCHING.search(parent.kind()) and not (first and span(first) == span(node))
        if skippable or _NESTED.search(parent.kind()) or _text_before(node) in ("&&", "||", "??", "and", "or"):
            return False
        node = parent
    return True


def is_assigning(code: Code, value: str) -> bool:
    """Whether it gives `value` a new value, with `=`, `+=`, `++` or the like."""
    for node in _descendants(code):
        if node.text() == value and not _is_member(node):
            parent = node.parent()
            if parent and parent.kind().endswith(("parameter", "argument")):
                continue
            target = parent if parent and parent.kind().endswith(("pattern_list", "expression_list")) else node
            following = target.next()
            if _text_before(node) in ("++", "--") or (
                following and re.fullmatch(r"\+\+|--|([-+*/%&|^:]|<<|>>|//|\?\?)?=", following.text())
            ):
                return True
    return False


def _exits(code: Code) -> Iterator[SgNode]:
    return (node for node in _descendants(code, _NESTED) if node.is_named() and _EXIT.search(node.kind()))


def _with_comments(code: Code, place: range) -> range:
    """A place, with the comments right above it and beside it."""
    text, node = code._match.function.text, _nodes(code, place)[0]
    if _place(code, node) != place or not _starts_line(text, place.start):
        return place
    start, stop = place.start, place.stop
    above, beside = _neighbour(node, SgNode.prev), _neighbour(node, SgNode.next)
    while above and is_comment(above) and _starts_line(text, _place(code, above).start):
        start, above = _place(code, above).start, above.prev()
    if beside and is_comment(beside) and "\n" not in text[stop : _place(code, beside).start]:
        stop = _place(code, beside).stop
    return range(start, stop)


def _neighbour(node: SgNode, step: Callable[[SgNode], SgNode | None]) -> SgNode | None:
    """Some grammars keep a block's first and last comments outside it."""
    return next(filter(None, map(step, (node, *node.ancestors()))), None)


def _is_member(node: SgNode) -> bool:
    return _text_before(node) in (".", "?.", "::", "->")


def _text_before(node: SgNode) -> str:
    before = node.prev()
    return before.text() if before else ""


def _with_operator(code: Code, node: SgNode, pairs: dict[str, str]) -> Code | None:
    """None unless the node is two operands with one of these between them."""
    if len(parts := _parts(node)) != 2:
        return None
    gap = range(_place(code, parts[0]).stop, _place(code, parts[1]).start)
    written = code._match.function.text[gap.start : gap.stop]
    new = (pairs | {second: first for first, second in pairs.items()}).get(written.strip())
    start = gap.start + len(written) - len(written.lstrip())
    return _edited(code, (range(start, start + len(written.strip())), new)) if new else None


def _edited(code: Code, *edits: Edit) -> Code:
    return Code.at(code._match, code._place, (*code._edits, *edits))


def _stretch(code: Code, place: range) -> Code:
    return Code.at(code._match, place, tuple(edit for edit in code._edits if _holds(place, edit[0])))


def _stripped(code: Code, place: range) -> Code:
    text = code._match.function.text[place.start : place.stop]
    start = place.stop - len(text.lstrip())
    return _stretch(code, range(start, start + len(text.strip())))


def _code(code: Code, node: SgNode) -> Code:
    return _stretch(code, _place(code, node))


def _within(code: Code, part: str) -> range:
    if not isinstance(part, Code) or not _holds(code._place, part._place):
        raise ValueError(f'"{part[:40]}" is not a capture inside "{code[:40]}". Name one that is.')
    return part._place


def _holds(outer: range, inner: range) -> bool:
    return outer.start <= inner.start and inner.stop <= outer.stop


def _point(position: int) -> range:
    return range(position, position)


def _starts_line(text: str, position: int) -> bool:
    return not text[text.rfind("\n", 0, position) + 1 : position].strip()


def _place(code: Code, node: SgNode) -> range:
    """In the function's text. Some grammars count the line end into a block or a comment."""
    extent, offset = span(node), code._match.context.index("@")
    stop = extent.stop - offset
    return range(extent.start - offset, stop - (code._match.function.text[stop - 1 : stop] == "\n"))


def _nodes(code: Code, place: range) -> list[SgNode]:
    """The named nodes that fill a place, outermost first, or else the innermost one around it."""
    parsed = parse_alone(code._match.function)
    assert parsed
    path = [parsed[1]]
    while inner := next((it for it in path[-1].children() if it.is_named() and _holds(_place(code, it), place)), None):
        path.append(inner)
    return [node for node in path if _place(code, node) == place] or path[-1:]


def _node(code: Code) -> SgNode:
    return _nodes(code, code._place)[-1]


def _top(code: Code) -> list[SgNode]:
    """The nodes that code consists of: one expression, or statements."""
    nodes = _nodes(code, code._place)
    for node in nodes:
        if _place(code, node) == code._place and (node.text()[:1] == "{" or not _BLOCK.search(node.kind())):
            return [node]
    return [it for it in nodes[-1].children() if it.is_named() and _holds(code._place, _place(code, it))]


def _descendants(code: Code, closed: re.Pattern[str] | None = None) -> Iterator[SgNode]:
    """In the order of the text. Nodes of a `closed` kind are not entered."""
    waiting = _top(code)[::-1]
    while waiting:
        yield (node := waiting.pop())
        if not (closed and closed.search(node.kind())):
            waiting += node.children()[::-1]


def _parts(node: SgNode) -> list[SgNode]:
    return [child for child in node.children() if child.is_named() and not is_comment(child)]


def _bare(node: SgNode) -> SgNode:
    while node.kind() == "parenthesized_expression" and len(_parts(node)) == 1:
        node = _parts(node)[0]
    return node


def _on_code(operation: Callable[..., Any], for_nothing: object) -> Callable[..., Any]:
    @wraps(operation)
    def checked(code: object, *arguments: Any) -> Any:
        if not code:
            return for_nothing
        if not isinstance(code, Code):
            raise ValueError(
                f"`{operation.__name__.removeprefix('is_')}` needs a capture, or what another operation made of one, "
                "and this is plain text. Apply it before any other filter."
            )
        return operation(code, *arguments)

    return checked


FILTERS = {
    it.__name__: _on_code(it, "") for it in (negate, nudge, swap, put, remove, unwrap, upto, after, before_exits)
}
TESTS = {
    it.__name__.removeprefix("is_"): _on_code(it, False)
    for it in (is_leaving, is_exiting, is_commented, is_dereferencing, is_assigning)
}
