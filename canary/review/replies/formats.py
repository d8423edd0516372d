"""One reader for each format. It gives the findings in an answer, or None if the answer is not in that format."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import yaml

from canary.config.reviewer import Format
from canary.model.answer import Finding
from canary.review.replies.locations import read_remark, read_severity
from canary.review.replies.sarif import read_sarif
from canary.review.replies.scanning import Scanned

Reader = Callable[[Scanned, Sequence[str]], list[Finding] | None]

_IS_BUG = {"bug": True, "flag": True, "clean": False, "pass": False}
_PR_AGENT_KEYS = ("key_issues_to_review", "security_concerns")
_NO_CONCERN = re.compile(
    r"\W*+(no|none|false|n/a)\b *+([^\w ]|$|(\w+ ){0,2}(concern|issue|vulnerab|found))|\W*+$", re.I
)
_DEEPEST_YAML = 16
_LONGEST_YAML = 256 * 1024  # characters; PyYAML's safe parser is slow


def _objects(scanned: Scanned, *keys: str) -> list[dict[str, Any]]:
    """The objects that have one of `keys`, looking inside one wrapper."""

    def fits(value: object) -> bool:
        return isinstance(value, dict) and any(key in value for key in keys)

    return [item for outer in scanned.objects for item in ([outer] if fits(outer) else filter(fits, outer.values()))]


def _agreed(readings: list[list[Finding]]) -> list[Finding] | None:
    """A reply may repeat itself, but one that says both bug and clean has given no answer."""
    if len({bool(findings) for findings in readings}) != 1:
        return None
    return list(dict.fromkeys(finding for findings in readings for finding in findings))


def _remarks(lists: list[Any], paths: Sequence[str], severity: object = None) -> list[Finding] | None:
    if not all(isinstance(remarks, list) for remarks in lists):
        return None
    default = read_severity(severity)
    return _agreed([[found for item in remarks for found in read_remark(item, paths, default)] for remarks in lists])


def _verdict(scanned: Scanned, paths: Sequence[str]) -> list[Finding] | None:
    readings = []
    for reply in _objects(scanned, "verdict"):
        word = reply["verdict"].strip(" \n.!*").lower() if isinstance(reply["verdict"], str) else None
        if word in _IS_BUG:
            remark = {"locations": reply.get("findings"), **reply}
            readings.append(read_remark(remark, paths) if _IS_BUG[word] else [])
    return _agreed(readings)


def _findings(scanned: Scanned, paths: Sequence[str]) -> list[Finding] | None:
    return _remarks([reply["findings"] for reply in _objects(scanned, "findings")] or [scanned.bare_list()], paths)


def _rdjson(scanned: Scanned, paths: Sequence[str]) -> list[Finding] | None:
    if results := _objects(scanned, "diagnostics"):
        return _remarks([result["diagnostics"] for result in results], paths, results[0].get("severity"))
    if lines := _objects(scanned, "location"):
        return _remarks([lines], paths)
    # rdjson is protobuf's JSON, which leaves an empty list out.
    return [] if [set(result) - {"severity"} for result in _objects(scanned, "source")] == [{"source"}] else None


def _pr_agent(scanned: Scanned, paths: Sequence[str]) -> list[Finding] | None:
    reviews = _objects(scanned, *_PR_AGENT_KEYS) or _objects(_as_yaml(scanned), *_PR_AGENT_KEYS)
    readings = []
    for review in reviews:
        issues = review.get("key_issues_to_review") or []
        findings = _remarks([[] if isinstance(issues, str) and _NO_CONCERN.match(issues) else issues], paths)
        if findings is None:
            return None
        concern = review.get("security_concerns")
        if isinstance(concern, str) and not _NO_CONCERN.match(concern):
            placed = [found for found in read_remark(concern, paths) if found.path and found.start_line]
            # A concern with no place usually repeats one of the issues.
            findings = findings + placed or [Finding()]
        readings.append(findings)
    return _agreed(readings)


def _as_yaml(scanned: Scanned) -> Scanned:
    """PR-Agent writes JSON, but its prompt has the model answer in YAML."""
    found = re.search(r"^review:.*?(?=^```|\Z)", scanned.text, re.MULTILINE | re.DOTALL)
    try:
        data = yaml.load(found[0], _PlainLoader) if found and len(found[0]) <= _LONGEST_YAML else None
    except (yaml.YAMLError, ValueError):
        data = None
    return Scanned(scanned.text, [data] if isinstance(data, dict) else [])


class _PlainLoader(yaml.SafeLoader):
    def fetch_alias(self) -> None:
        raise yaml.YAMLError("An alias can stand for a tree far larger than the reply.")

    def fetch_more_tokens(self) -> None:
        if self.flow_level > _DEEPEST_YAML:
            raise yaml.YAMLError("Each open bracket slows every later token.")
        super().fetch_more_tokens()


def _sarif(scanned: Scanned, paths: Sequence[str]) -> list[Finding] | None:
    logs = _objects(scanned, "runs")
    return read_sarif(logs[0], paths) if len(logs) == 1 else None


READERS: dict[Format, Reader] = {
    "verdict": _verdict,
    "findings": _findings,
    "sarif": _sarif,
    "rdjson": _rdjson,
    "pr-agent": _pr_agent,
}
