"""One reader for each format but prose. It gives the findings in an answer, or None if it is not in that format."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import unquote

from canary.config.reviewer import Format, ReplyKeys
from canary.model.answer import Finding, Severity
from canary.review.replies.places import Paths, check_few, read_remark, read_severity
from canary.review.replies.scanning import Scanned, dig, items, text_at
from canary.system.errors import UsageError
from canary.system.validation import parse_yaml

Reader = Callable[[Scanned, Paths, ReplyKeys], list[Finding] | None]

_BUG = re.compile(r"bugs?|buggy|flag(ged)?|fail(ed)?|reject(ed)?|request.changes|changes.requested|patch is incorrect")
_CLEAN = re.compile(r"clean|pass(ed)?|ok|lgtm|approved?|no.bugs?|patch is correct")
_ASKS_IF_BUG = re.compile(r"(?:is|has)?_?(?:bug|issue|defect|problem|fail|block|flag|vulnerab)")
_ASKS_IF_CLEAN = re.compile(r"(?:is)?_?(?:approve|pass|ok|clean|safe|lgtm|correct)")
_OF_A_REMARK = re.compile(r"severity|priority|explanation|message|description|title|comment|body|issue|line|location")
_OF_A_GROUP = ("messages", "issues", "comments", "findings", "violations", "diagnostics", "problems", "offenses")
_PR_AGENT_KEYS = ("key_issues_to_review", "security_concerns")
_NO_CONCERN = re.compile(
    r"""\W*+(no|none|false|n/a)\b[*`'"]*+ *+([.,:;!\u2013\u2014-]++(\s|$)|[(\n]|$"""
    r"|(\w+ ){0,2}(concern|issue|vulnerab|found))|\W*+$",
    re.IGNORECASE,
)
_YAML_REVIEW = re.compile(r"(?P<opened>^```\w*+\s*+)?(?P<yaml>^review:.*?)(?:(?P<closed>^```)|\Z)", re.M | re.S)
_PLAIN_PROSE = re.compile(r"^([ -]*+(?:issue_content|issue_header|security_concerns): )([\w`][^\n]*: [^\n]*)", re.M)
_LONGEST_YAML = 256 * 1024  # characters
_RDJSON_SEVERITIES = ("unknown", "error", "warning", "info")
_DEEPEST_BASE = 8  # SARIF's bases can name each other in a ring


class ToolFailed(Exception):
    """The reply itself says that the tool did not finish."""


def _agreed(readings: list[list[Finding]]) -> list[Finding] | None:
    """A reply may repeat itself, but one that says both bug and clean has given no answer."""
    if len({bool(findings) for findings in readings}) != 1:
        return None
    return list(dict.fromkeys(finding for findings in readings for finding in findings))


def _remarks(lists: list[Any], paths: Paths) -> list[Finding] | None:
    if not all(isinstance(remarks, list) for remarks in lists):
        return None
    check_few(sum(map(len, lists)))
    findings = _agreed([[found for item in remarks for found in read_remark(item, paths)] for remarks in lists])
    placed = any(each.start_line is not None or each.function for each in findings or [])
    return findings if placed or not any(map(_hides_lines, lists)) else None


def _hides_lines(value: object) -> bool:
    """Whether remarks keep their lines in a shape that we do not know. To grade those as naming none would be false."""
    if isinstance(value, dict):
        return any(
            (type(inner) is int and inner > 0 and re.search("line|row$", str(key)))
            or (isinstance(inner, list) and key in _OF_A_GROUP)
            or _hides_lines(inner)
            for key, inner in value.items()
        )
    return any(map(_hides_lines, items(value)))


def _below(value: object, dotted: str) -> Any:
    return dig(value, *(int(step) if step.isdecimal() else step for step in dotted.lower().split(".")))


def _renamed(remark: Any, keys: ReplyKeys) -> Any:
    """A remark, or a list of them, with what the user's keys point at under the names that outrank all others."""
    if isinstance(remark, list):
        return [_renamed(each, keys) for each in remark]
    names = {"path": keys.path, "startline": keys.line, "endline": keys.end_line, "severity": keys.severity}
    theirs = {name: _below(remark, dotted) for name, dotted in names.items() if dotted}
    if not theirs or not isinstance(remark, dict):
        return remark
    return {**remark, **theirs, **({"line": theirs["startline"]} if keys.line else {})}


def _is_bug(verdict: object, key: str) -> bool | None:
    if isinstance(verdict, bool):
        question = key.lower().rpartition(".")[2]
        return verdict if _ASKS_IF_BUG.match(question) else not verdict if _ASKS_IF_CLEAN.match(question) else None
    word = text_at(verdict).strip(" \n.!*").lower()
    return True if _BUG.fullmatch(word) else False if _CLEAN.fullmatch(word) else None


def _verdict(scanned: Scanned, paths: Paths, keys: ReplyKeys) -> list[Finding] | None:
    key, readings = keys.verdict or "verdict", []
    for reply in scanned.having(key.lower().partition(".")[0]):
        if (is_bug := _is_bug(_below(reply, key), key)) is not None:
            remark = {"locations": _renamed(_below(reply, keys.findings or "findings"), keys), **_renamed(reply, keys)}
            readings.append(read_remark(remark, paths) if is_bug else [])
    return _agreed(readings)


def _findings(scanned: Scanned, paths: Paths, keys: ReplyKeys) -> list[Finding] | None:
    if keys.verdict:
        return _verdict(scanned, paths, keys)
    key = keys.findings or "findings"
    lists = [_renamed(_below(reply, key), keys) for reply in scanned.having(key.lower().partition(".")[0])]
    if not lists:
        lists = [_renamed(value, keys) for value in scanned.values if isinstance(value, list)]
        lists = [each for each in lists if not each or any(_is_remark(item, paths) for item in each)]
    return _remarks(lists, paths)


def _is_remark(item: object, paths: Paths) -> bool:
    """As against the data in an example."""
    is_object = isinstance(item, dict) and any(map(_OF_A_REMARK.search, item))
    return is_object or read_remark(item, paths)[0].path is not None


def _rdjson(scanned: Scanned, paths: Paths, _: ReplyKeys) -> list[Finding] | None:
    """It is protobuf's JSON, which may leave an empty list out or null, and give an enum as its number."""

    def worded(diagnostic: Any, result: object) -> Any:
        level = dig(diagnostic, "severity") or dig(result, "severity")
        word = dig(list(_RDJSON_SEVERITIES), level) if isinstance(level, int) else level
        return {**diagnostic, "severity": word} if isinstance(diagnostic, dict) else diagnostic

    if results := scanned.having("diagnostics"):
        if not all(isinstance(result["diagnostics"], list | None) for result in results):
            return None
        return _remarks([[worded(each, result) for each in items(result, "diagnostics")] for result in results], paths)
    if lines := scanned.having("location"):
        return _remarks([[worded(each, None) for each in lines]], paths)
    only_header = [result.keys() <= {"source", "severity"} for result in scanned.objects] == [True]
    return [] if only_header or re.fullmatch(r"\{\s*\}", scanned.text) else None


def _pr_agent(scanned: Scanned, paths: Paths, _: ReplyKeys) -> list[Finding] | None:
    readings = []
    for review in scanned.having(*_PR_AGENT_KEYS) or _yaml_reviews(scanned.text):
        issues = dig(review, "key_issues_to_review") or []
        findings = _remarks([[] if isinstance(issues, str) and _NO_CONCERN.match(issues) else issues], paths)
        if findings is None or not isinstance(review, dict) or review.keys().isdisjoint(_PR_AGENT_KEYS):
            return None
        if not _NO_CONCERN.match(concern := text_at(review, "security_concerns")):
            placed = [found for found in read_remark(concern, paths) if found.path and found.start_line]
            # A concern with no place usually repeats one of the issues.
            findings = findings + placed or [Finding()]
        readings.append(findings)
    return _agreed(readings)


def _yaml_reviews(text: str) -> Iterator[Any]:
    """PR-Agent's prompt has the model answer in YAML, which still parses when cut off. Such a review is None."""
    for block in _YAML_REVIEW.finditer(text):
        quoted = _PLAIN_PROSE.sub(lambda line: line[1] + json.dumps(line[2], ensure_ascii=False), block["yaml"])
        try:
            review = dig(parse_yaml(quoted, "reply"), "review") if len(quoted) <= _LONGEST_YAML else None
        except UsageError:
            review = None
        issues = dig(review, "key_issues_to_review")
        ends_well = dig(review, "security_concerns") is not None or (
            issues is not None and all(dig(issue, "start_line") is not None for issue in items(issues))
        )
        yield review if block["closed"] or (ends_well and not block["opened"]) else None


def _sarif(scanned: Scanned, paths: Paths, _: ReplyKeys) -> list[Finding] | None:
    logs = scanned.having("runs")
    runs = items(logs, 0, "runs") if len(logs) == 1 else []
    if any(dig(call, "executionsuccessful") is False for run in runs for call in items(run, "invocations")):
        raise ToolFailed("the SARIF log says that the tool failed")
    # Only an empty list of results means that the tool looked and found nothing.
    if not runs or not all(isinstance(dig(run, "results"), list) for run in runs):
        return None
    findings = []
    for run in runs:
        parts = [*items(run, "tool", "extensions"), dig(run, "tool", "driver")]
        rules = {text_at(rule, "id"): rule for part in parts for rule in items(part, "rules") if dig(rule, "id")}
        for result in filter(_is_problem, run["results"]):
            places = [_sarif_place(dig(each, "physicallocation"), run) for each in items(result, "locations")]
            findings += read_remark(places, paths, _sarif_severity(result, _sarif_rule(result, run, rules)))
    return findings


def _is_problem(result: object) -> bool:
    statuses = [dig(entry, "status") for entry in items(result, "suppressions")]
    suppressed = statuses and all(status in (None, "accepted") for status in statuses)
    gone = dig(result, "baselinestate") == "absent"
    return dig(result, "kind") in (None, "fail", "open", "review") and not suppressed and not gone


def _sarif_place(location: object, run: object) -> dict[str, Any]:
    artifact = dig(location, "artifactlocation")
    if not dig(artifact, "uri"):
        artifact = dig(run, "artifacts", dig(artifact, "index"), "location")
    uri = text_at(artifact, "uri")
    for _ in range(_DEEPEST_BASE):
        artifact = dig(run, "originaluribaseids", text_at(artifact, "uribaseid").lower())
        if not artifact or not uri or uri.startswith(("/", "file:")):
            break
        if base := text_at(artifact, "uri"):
            uri = f"{base.removesuffix('/')}/{uri}"
    return {"path": re.sub(r"^file:(//)?", "", unquote(uri)), "region": dig(location, "region")}


def _sarif_rule(result: object, run: object, by_id: dict[str, Any]) -> Any:
    part = dig(result, "rule", "toolcomponent")
    holder = dig(run, "tool", "extensions", dig(part, "index")) if part else dig(run, "tool", "driver")
    name = text_at(result, "ruleid") or text_at(result, "rule", "id")
    indexed = dig(holder, "rules", dig(result, "ruleindex")) or dig(holder, "rules", dig(result, "rule", "index"))
    return indexed or by_id.get(name) or by_id.get(name.rpartition("/")[0])


def _sarif_severity(result: object, rule: object) -> Severity | None:
    try:
        score = float(dig(rule, "properties", "security-severity"))  # on the CVSS scale, as GitHub reads it
    except (TypeError, ValueError, OverflowError):
        return read_severity(dig(result, "level") or dig(rule, "defaultconfiguration", "level") or "warning")
    return "high" if score >= 7 else "medium" if score >= 4 else "low"


READERS: dict[Format, Reader] = {
    "verdict": _verdict,
    "findings": _findings,
    "sarif": _sarif,
    "rdjson": _rdjson,
    "pr-agent": _pr_agent,
}
