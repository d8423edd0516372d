"""The baseline's rules file: a YAML list of ast-grep rules."""

from typing import Any, Literal, cast

from ast_grep_py import Config, SgNode, SgRoot

from canary.cases.review import Severity
from canary.errors import UsageError
from canary.validation import Strict, parse_yaml, validate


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
