"""Running the rules on a change, as a linter in a pull request does: only the lines that it touches count."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ast_grep_py import SgRoot

from canary.baseline.rules import Rule
from canary.cases.change import Change
from canary.cases.patch import base_of, parse_patch

# The rules' language, and the grammar, by extension. TSX's grammar reads JavaScript too.
_LANGUAGES = {
    ".py": ("python", "python"),
    ".go": ("go", "go"),
    **dict.fromkeys((".ts", ".mts", ".cts"), ("typescript", "typescript")),
    **dict.fromkeys((".tsx", ".js", ".jsx", ".mjs", ".cjs"), ("typescript", "tsx")),
    **dict.fromkeys((".yaml", ".yml"), ("yaml", "yaml")),
}


@dataclass(frozen=True)
class Match:
    rule: Rule
    path: str
    line: int
    """The first line of the match that the change touches."""


def lint(rules: Sequence[Rule], change: Change) -> Iterator[Match]:
    for file in parse_patch(change.diff):
        language, grammar = _LANGUAGES.get(posixpath.splitext(file.path)[1], ("", ""))
        if not language or not file.new_path:
            continue
        root = SgRoot(file.apply(base_of(file, change.base)), grammar).root()
        touched = set(file.touched)
        for rule in rules:
            for node in rule.matches(root) if rule.language == language else ():
                span = node.range()
                if lines := touched.intersection(range(span.start.line + 1, span.end.line + 2)):
                    yield Match(rule, file.path, min(lines))
