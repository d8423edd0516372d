"""The baseline: a YAML list of ast-grep rules, run on the lines that a change touches."""

import json
import posixpath
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, cast

from ast_grep_py import Config, SgNode, SgRoot

from canary.model.answer import Finding, Identity, Review, Severity
from canary.model.diff import Change, base_of, parse_patch
from canary.review.files import ReviewerFiles, digest
from canary.system.bundled import TEMPLATES
from canary.system.errors import UsageError
from canary.system.validation import Strict, parse_yaml, validate


class Rule(Strict):
    id: str
    language: Literal["python", "go", "typescript", "yaml"]
    """`typescript` rules also read TSX and JavaScript."""
    severity: Severity = "medium"
    message: str = ""
    rule: dict[str, Any]
    constraints: dict[str, Any] = {}
    utils: dict[str, Any] = {}

    def matches(self, root: SgNode) -> list[SgNode]:
        return root.find_all(cast(Config, {"rule": self.rule, "constraints": self.constraints, "utils": self.utils}))


def read_rules(text: str, name: str) -> list[Rule]:
    entries = parse_yaml(text, name) or []
    if not isinstance(entries, list):
        raise UsageError(f"{name}: this is not a list of rules. Start each rule with `- id:`.")
    rules = [validate(Rule, entry, f"{name}: rule {number}") for number, entry in enumerate(entries, 1)]
    for rule in rules:
        try:
            rule.matches(SgRoot("", rule.language).root())
        except Exception as error:  # ast-grep raises the base class.
            cause = " ".join(str(error).partition("Stack backtrace")[0].split())
            raise UsageError(f'{name}: ast-grep cannot use the rule "{rule.id}": {cause} Correct it.') from None
    return rules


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


class RulesReviewer:
    def __init__(self, rules_file: str | None, files: ReviewerFiles) -> None:
        if rules_file:
            name = files.source.path(rules_file)
            self._rules = read_rules(files.text(name, "rules"), name)
        else:
            self._rules = read_rules((TEMPLATES / "baseline.yaml").read_text(encoding="utf-8"), "baseline.yaml")
        fingerprint = files.fingerprint([rule.model_dump() for rule in self._rules])
        self._fingerprint = digest([rule.model_dump() for rule in self._rules])
        self.identity = Identity(fingerprint, "rules", "lint rules (not a model)")

    async def ask(self, change: Change) -> Review:
        started = time.monotonic()
        matches = list(lint(self._rules, change))
        findings = tuple(Finding(match.path, match.line, match.line, None, match.rule.severity) for match in matches)
        remarks = [
            {"file": match.path, "line": match.line, "rule": match.rule.id, "explanation": match.rule.message}
            for match in matches
        ]
        text = json.dumps({"findings": remarks})
        return Review("bug" if findings else "clean", findings, True, text, seconds=time.monotonic() - started)

    def fingerprint_for(self, change: Change) -> str:
        return self._fingerprint

    def estimate_tokens(self, change: Change) -> int:
        return 0

    async def close(self) -> None:
        pass
