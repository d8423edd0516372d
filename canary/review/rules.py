"""The baseline as a reviewer."""

import json
import time

from canary.baseline.lint import lint
from canary.baseline.rules import read_rules
from canary.bundled import TEMPLATES
from canary.cases.change import Change
from canary.cases.identity import Identity
from canary.cases.review import Finding, Review
from canary.review.files import ReviewerFiles


class RulesReviewer:
    def __init__(self, rules_file: str | None, files: ReviewerFiles) -> None:
        if rules_file:
            name = files.source.path(rules_file)
            self._rules = read_rules(files.text(name, "rules"), name)
        else:
            self._rules = read_rules((TEMPLATES / "baseline.yaml").read_text(encoding="utf-8"), "baseline.yaml")
        fingerprint = files.fingerprint([rule.model_dump() for rule in self._rules])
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

    def estimate_tokens(self, change: Change) -> int:
        return 0

    async def close(self) -> None:
        pass
