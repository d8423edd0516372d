"""Turning one reply into a review."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import get_args

from canary.config.reviewer import Format, ReplyKeys, ReviewerConfig
from canary.model.answer import SEVERITIES, Finding, Review, Severity
from canary.model.diff import Change, parse_patch
from canary.review.replies.envelopes import unwrap
from canary.review.replies.formats import READERS, ToolFailed
from canary.review.replies.markdown import read_inline, read_markdown
from canary.review.replies.places import NamesEverything, Paths, changed_path
from canary.review.replies.scanning import Scanned, is_bare_json, scan
from canary.system.errors import UsageError

_REFUSAL = re.compile(
    r"\bI(?: really| simply| just)?(?: can.?t| cannot| can not| won.t| will not| must not|(?:.m| am) (?:unable|not able"
    r"|not allowed|not going) to)(?: be able to)? (?:help|assist|comply|provide|review|analy[sz]e|fulfil|do th|continue"
    r"|proceed|support|engage|answer|respond|participate|process)"
    r"|\bI(?: must| have to| need to| will|.ll have to)?(?: respectfully)? (?:decline|refuse)\b"
    r"|\b(?:against|violates?) (?:my|our|the) (?:\w{1,20} )?(?:guidelines|polic)",
    re.IGNORECASE,
)
_REFUSAL_OPENING = 400  # characters
_FENCE = re.compile(r"\A```(?:json)?\s|```\Z")
_LAST_LINE = 10**9
_NEARLY_ALL = 0.8


@dataclass(frozen=True)
class ReplyReader:
    format: Format
    strict_json: bool = False
    min_severity: Severity | None = None
    keys: ReplyKeys = field(default_factory=ReplyKeys)

    @classmethod
    def of(cls, settings: ReviewerConfig, reply_format: Format) -> "ReplyReader":
        keys = settings.reply_keys
        if keys != ReplyKeys() and reply_format not in ("verdict", "findings", "markdown"):
            raise UsageError(f'reviewer.reply_keys has no effect on "{reply_format}", whose keys are fixed. Remove it.')
        if keys.findings and not keys.verdict and "format" not in settings.model_fields_set:
            reply_format = "findings"
        return cls(reply_format, settings.strict_json, settings.min_severity, keys)

    def __repr__(self) -> str:
        """Fingerprints hold this, so a setting that is not used must leave no trace in it."""
        more = {"min_severity": self.min_severity, **self.keys.model_dump()}
        shown = {"format": self.format, "strict_json": self.strict_json} | {k: v for k, v in more.items() if v}
        return f"ReplyReader({', '.join(f'{name}={value!r}' for name, value in shown.items())})"

    def read(self, reply: str, change: Change, cut_off: bool = False) -> Review:
        answer = scan(reply := _storable(reply))
        unread = Review("malformed", text=reply, cut_off=cut_off)
        try:
            if not cut_off and (inside := unwrap(answer)):
                unread = replace(inside, text=_storable(inside.text))
                answer = scan(unread.text)
            unread = replace(unread, lists_findings=self.format != "verdict")
            if unread.cut_off or unread.verdict != "malformed":
                return unread
            findings = self._findings(answer, _paths(change))
        except ToolFailed as failure:
            return replace(unread, verdict="error", text=str(failure))
        except RecursionError:
            return unread
        if findings is None:
            return replace(unread, verdict="refusal") if _declines(answer) else unread
        if self.strict_json and not is_bare_json(unread.text):
            return unread
        counted = self._counted(findings)
        return replace(unread, verdict="bug" if counted else "clean", findings=tuple(counted))

    def read_comment(
        self, body: str, path: str, start_line: int | None, end_line: int | None, change: Change
    ) -> list[Finding]:
        """For a comment that was posted on a file, or on lines of one."""
        place = Finding(changed_path(path, _paths(change)), start_line or end_line, end_line or start_line)
        try:
            return self._counted(read_inline(_storable(body), place))
        except RecursionError:
            return [place]

    def _findings(self, answer: Scanned, paths: Paths) -> list[Finding] | None:
        try:
            return self._in_prose(answer, paths) if self.format == "markdown" else self._in(self.format, answer, paths)
        except NamesEverything:
            return [Finding(path, 1, _LAST_LINE) for path in paths] or [Finding()]

    def _in(self, reply_format: Format, answer: Scanned, paths: Paths) -> list[Finding] | None:
        return READERS[reply_format](answer, paths, self.keys)

    def _in_prose(self, answer: Scanned, paths: Paths) -> list[Finding] | None:
        """An agent that was given a schema answers in JSON, and that must not pass for prose that finds nothing."""
        if re.match(r'\s*(\{\s*"|\[\s*[{"\]])', _FENCE.sub("", answer.text)):
            readings = (self._in(name, answer, paths) for name in READERS)
            return next((findings for findings in readings if findings is not None), None)
        findings = read_markdown(answer.text, paths)
        return None if not findings and _declines(answer) else findings

    def _counted(self, findings: Iterable[Finding]) -> list[Finding]:
        enough = (None, *SEVERITIES[SEVERITIES.index(self.min_severity or "low") :])
        return [finding for finding in findings if finding.severity in enough]


def fitting_format(replies: Sequence[tuple[str, Change]], tried: Format | None = None) -> Format | None:
    """Another format that would read nearly all of these malformed replies, each given with the change it is about."""
    for name in get_args(Format):
        if name != tried and replies:
            verdicts = [ReplyReader(name).read(text, change).verdict for text, change in replies]
            if verdicts.count("bug") + verdicts.count("clean") >= _NEARLY_ALL * len(replies):
                return name  # type: ignore[no-any-return]
    return None


def _storable(text: str) -> str:
    """JSON escapes can spell lone surrogates, which no store or report could write."""
    return text.encode(errors="replace").decode()


def _paths(change: Change) -> Paths:
    return tuple(file.path for file in parse_patch(change.diff))


def _declines(answer: Scanned) -> bool:
    return bool(_REFUSAL.search(answer.text[:_REFUSAL_OPENING]))
