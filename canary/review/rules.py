"""The baseline: a YAML list of ast-grep rules, run on the lines that a change touches."""

import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, cast

from ast_grep_py import Config, SgNode, SgRoot
from pydantic import field_validator

from canary.model.answer import Finding, Identity, Review, Severity
from canary.model.diff import Change, base_of, parse_patch
from canary.model.languages import FILE_TYPES, file_type
from canary.review.files import ReviewerFiles, digest
from canary.system.bundled import TEMPLATES
from canary.system.errors import UsageError
from canary.system.validation import Strict, parse_yaml, validate


class Rule(Strict):
    id: str
    language: str
    """`typescript` rules also read TSX and JavaScript."""
    severity: Severity = "medium"
    message: str = ""
    rule: dict[str, Any]
    constraints: dict[str, Any] = {}
    utils: dict[str, Any] = {}

    @field_validator("language")
    @classmethod
    def _parsed(cls, name: str) -> str:
        known = sorted({kind.language for kind in FILE_TYPES.values() if kind.grammar == kind.language})
        if name not in known:
            raise ValueError(f'"{name}" is not a language that rules are written in. Use one of {", ".join(known)}.')
        return name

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


@dataclass(frozen=True)
class Match:
    rule: Rule
    path: str
    line: int
    """The first line of the match that the change touches."""


def lint(rules: Sequence[Rule], change: Change) -> Iterator[Match]:
    for file in parse_patch(change.diff):
        language, grammar = file_type(file.path) or (None, None)
        fitting = [rule for rule in rules if rule.language == ("typescript" if grammar == "tsx" else language)]
        if not fitting or not grammar or not file.new_path:
            continue
        root = SgRoot(file.apply(base_of(file, change.base)), grammar).root()
        touched = set(file.touched)
        for rule in fitting:
            for node in rule.matches(root):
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
