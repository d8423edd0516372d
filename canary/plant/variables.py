"""A function's local variables: which can be renamed, and which are left undefined or unread."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from ast_grep_py import SgNode

from canary.plant.language import Rule, Variables, find_all, span
from canary.plant.source import has_word


@dataclass(frozen=True)
class Locals:
    """Each answer takes a search of the tree, and most plantings are refused before they need them all."""

    _root: SgNode
    _offset: int
    """Where the function starts in the parsed text."""
    _rules: Variables | None

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Where each variable, local or not, stands in the function's text."""
        found = defaultdict(list)
        for node in self._find("any"):
            found[node.text()].append(span(node).start - self._offset)
        return dict(found)

    @cached_property
    def declared(self) -> set[str]:
        return {node.text() for node in self._bindings}

    @cached_property
    def outside(self) -> set[str]:
        """Names that, somewhere in the function, mean something that it does not declare."""
        return {name for name, _, scope in self._uses if scope is None}

    @cached_property
    def fixed(self) -> set[str]:
        if (rules := self._rules) is None:
            return set()
        found = {word for node in self._find("fixed") for word in re.findall(r"\w+", node.text())}
        if rules.dynamic and re.search(rules.dynamic, self._root.text()):
            found |= self.declared
        hoisted = self._bindings if rules.hoisted else ()
        found |= {node.text() for node in hoisted if has_word(_signature(_reach(node, rules)[0]), node.text())}
        return found.union(rules.reserved)

    @cached_property
    def unread(self) -> set[str]:
        if (rules := self._rules) is None or not (needed := self._find("must_be_read")):
            return set()
        written = {span(node).start for node in self._find("written")}
        read = {(name, scope) for name, position, scope in self._uses if position not in written}
        return {node.text() for node in needed if (node.text(), span(_reach(node, rules)[0])) not in read}

    @cached_property
    def _bindings(self) -> list[SgNode]:
        return self._find("binding")

    @cached_property
    def _uses(self) -> list[tuple[str, int, range | None]]:
        """Each mention that declares nothing: its name, its place in the parsed text, and its declaration's scope."""
        if (rules := self._rules) is None:
            return []
        # By name: where each declaration stands, the scope that it is in, and where it can be seen from.
        bindings: dict[str, list[tuple[int, range, int]]] = defaultdict(list)
        for node in self._bindings:
            around, visible = _reach(node, rules)
            bindings[node.text()].append((span(node).start, span(around), visible))
        uses = []
        for name, places in self.places.items():
            for position in (place + self._offset for place in places):
                if all(position != start for start, _, _ in bindings[name]):
                    scopes = [
                        scope for _, scope, visible in bindings[name] if position in scope and position >= visible
                    ]
                    uses.append((name, position, min(scopes, key=len, default=None)))
        return uses

    def _find(self, field: str) -> list[SgNode]:
        rule: Rule | None = getattr(self._rules, field, None)
        return find_all(self._root, rule)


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
