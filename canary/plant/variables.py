"""A function's local variables: which can be renamed, and which are left undefined or unread."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from ast_grep_py import SgNode

from canary.plant.language import Variables, find_all, span
from canary.plant.source import has_word


@dataclass
class Locals:
    places: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """Where each variable, local or not, stands in the function's text."""
    declared: set[str] = field(default_factory=set)
    outside: set[str] = field(default_factory=set)
    """Names that, somewhere in the function, mean something that it does not declare."""
    fixed: set[str] = field(default_factory=set)
    unread: set[str] = field(default_factory=set)


def find_locals(root: SgNode, offset: int, rules: Variables | None) -> Locals:
    """`offset` is where the function starts in the parsed text."""
    found = Locals()
    if rules is None:
        return found
    # By name: where each declaration stands, the scope that it is in, and where it can be seen from.
    bindings: dict[str, list[tuple[int, range, int]]] = defaultdict(list)
    for node in find_all(root, rules.binding):
        around, visible = _reach(node, rules)
        bindings[node.text()].append((span(node).start, span(around), visible))
        if rules.hoisted and has_word(_signature(around), node.text()):
            found.fixed.add(node.text())
    written = {span(node).start for node in find_all(root, rules.written)}
    read = set()
    for node in find_all(root, rules.any):
        name, position = node.text(), span(node).start
        found.places[name].append(position - offset)
        candidates = bindings.get(name, [])
        if any(position == start for start, _, _ in candidates):
            continue
        scopes = [scope for _, scope, visible in candidates if position in scope and position >= visible]
        if not scopes:
            found.outside.add(name)
        elif position not in written:
            read.add((name, min(scopes, key=len)))
    found.declared = set(bindings)
    found.fixed |= {word for node in find_all(root, rules.fixed) for word in re.findall(r"\w+", node.text())}
    found.fixed.update(rules.reserved)
    if rules.dynamic and re.search(rules.dynamic, root.text()):
        found.fixed |= found.declared
    for node in find_all(root, rules.must_be_read):
        if (node.text(), span(_reach(node, rules)[0])) not in read:
            found.unread.add(node.text())
    return found


def _reach(binding: SgNode, rules: Variables) -> tuple[SgNode, int]:
    """A declaration's scope, and where it comes into view: after its value, which may use an outer namesake."""
    visible, node = None, binding
    while (parent := node.parent()) is not None:
        node = parent
        if visible is None and not rules.hoisted:
            value = node.field("right") or node.field("value")
            visible = span(value).stop if value and span(value).start > span(binding).start else None
        if node.kind() in rules.scopes:
            break
    return node, 0 if rules.hoisted else visible or span(binding).stop


def _signature(scope: SgNode) -> str:
    """A function's own name and its return type stand inside its node, but are not its locals."""
    body = scope.field("body") if scope.field("name") else None
    return scope.text()[: span(body).start - span(scope).start] if body else ""
