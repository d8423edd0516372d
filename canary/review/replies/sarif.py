"""The findings in a SARIF 2.1 log. Its keys arrive in lower case."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote

from canary.model.answer import Finding, Severity
from canary.review.replies.locations import read_remark, read_severity
from canary.review.replies.lookup import dig, items


class ToolFailed(Exception):
    """The log itself says that the tool did not finish."""


def read_sarif(log: dict[str, Any], paths: Sequence[str]) -> list[Finding] | None:
    runs = items(log, "runs")
    if any(dig(call, "executionsuccessful") is False for run in runs for call in items(run, "invocations")):
        raise ToolFailed("the SARIF log says that the tool failed")
    # In SARIF, only an empty list of results means that the tool looked and found nothing.
    if not runs or not all(isinstance(dig(run, "results"), list) for run in runs):
        return None
    findings = []
    for run in runs:
        rules = {str(dig(rule, "id")): rule for rule in items(run, "tool", "driver", "rules")}
        for result in filter(_is_problem, run["results"]):
            places = [_place(location, run) for location in items(result, "locations")]
            findings += read_remark(places, paths, _severity(result, rules.get(str(dig(result, "ruleid")))))
    return findings


def _is_problem(result: object) -> bool:
    suppressed = any(dig(entry, "status") in (None, "accepted") for entry in items(result, "suppressions"))
    gone = dig(result, "baselinestate") == "absent"
    return dig(result, "kind") in (None, "fail", "open", "review") and not suppressed and not gone


def _place(location: object, run: object) -> dict[str, Any]:
    artifact = dig(location, "physicallocation", "artifactlocation")
    uri = dig(artifact, "uri") or dig(run, "artifacts", dig(artifact, "index"), "location", "uri")
    path = unquote(uri).removeprefix("file://") if isinstance(uri, str) else None
    return {"path": path, "region": dig(location, "physicallocation", "region")}


def _severity(result: object, rule: object) -> Severity | None:
    try:
        score = float(dig(rule, "properties", "security-severity"))  # on the CVSS scale, as GitHub reads it
    except (TypeError, ValueError, OverflowError):
        return read_severity(dig(result, "level") or dig(rule, "defaultconfiguration", "level"))
    return "high" if score >= 7 else "medium" if score >= 4 else "low"
