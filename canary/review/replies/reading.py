"""Turning one reply into a review."""

import re
from dataclasses import dataclass, replace

from canary.config.reviewer import Format, ReviewerConfig
from canary.model.answer import Review
from canary.model.diff import Change, parse_patch
from canary.review.replies.formats import READERS
from canary.review.replies.sarif import ToolFailed
from canary.review.replies.scanning import is_bare_json, scan

_REFUSAL = re.compile(
    r"\bI(?: really| simply| just)?(?: can.?t| cannot| can not| won.t| will not| must not|(?:.m| am) (?:unable|not able"
    r"|not allowed|not going) to)(?: be able to)? (?:help|assist|comply|provide|review|analy[sz]e|fulfil|do th|continue"
    r"|proceed|support|engage|answer|respond|participate|process)"
    r"|\bI(?: must| have to| need to| will|.ll have to)?(?: respectfully)? (?:decline|refuse)\b"
    r"|\b(?:against|violates?) (?:my|our|the) (?:\w{1,20} )?(?:guidelines|polic)",
    re.IGNORECASE,
)
_REFUSAL_OPENING = 400  # characters


@dataclass(frozen=True)
class ReplyReader:
    format: Format
    strict_json: bool = False

    @classmethod
    def of(cls, settings: ReviewerConfig, reply_format: Format) -> "ReplyReader":
        return cls(reply_format, settings.strict_json)

    def read(self, reply: str, change: Change) -> Review:
        # JSON escapes can spell lone surrogates, which no store or report could write.
        reply = reply.encode(errors="replace").decode()
        unusable = Review("malformed", lists_findings=self.format != "verdict", text=reply)
        answer = scan(reply)
        try:
            findings = READERS[self.format](answer, [file.path for file in parse_patch(change.diff)])
        except ToolFailed as failure:
            return replace(unusable, verdict="error", text=str(failure))
        except RecursionError:
            return unusable
        if findings is None:
            refused = _REFUSAL.search(answer.text[:_REFUSAL_OPENING])
            return replace(unusable, verdict="refusal") if refused else unusable
        if self.strict_json and not is_bare_json(reply):
            return unusable
        return replace(unusable, verdict="bug" if findings else "clean", findings=tuple(findings))
