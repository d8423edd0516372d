"""What an HTTP response means: a completion, or one kind of fault."""

import json
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from typing import Any

from canary.review.replies.lookup import dig, items
from canary.review.secrecy import Secrets
from canary.system.text import printable

_NO_QUOTA = re.compile(r"insufficient_(quota|credit|funds)|billing_(hard_limit|not_active)|credit balance", re.I)
_FILTERED = re.compile(r"content_filter|content_policy|ResponsibleAIPolicy|invalid_prompt", re.I)
_TOO_LONG = re.compile(r"context.(length|size|window)|too (long|large|many tokens)", re.I)
_BAD_KEY = re.compile(r"api.?key", re.I)
_NO_MODEL = re.compile(
    r"(model|deployment).{0,200}(not.?found|not exist|decommissioned|deprecated|retired|no longer)"
    r"|(unknown|invalid|no such|not a valid|unsupported).model",
    re.I,
)


class Kind(Enum):
    PASSING = auto()
    """Worth another try."""
    TIMEOUT = auto()
    RATE_LIMIT = auto()
    DEAD = auto()
    TOO_LARGE = auto()
    BAD_REQUEST = auto()
    """It may be this change's fault, or every request's."""
    REJECTED = auto()
    NO_MODEL = auto()


class Fault(Exception):
    def __init__(self, kind: Kind, cause: str, wait: float | None = None) -> None:
        super().__init__(cause)
        self.kind = kind
        self.wait = wait  # seconds that the server asked for


@dataclass(frozen=True)
class Completion:
    text: str
    refused: bool = False
    model: str | None = None
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


def read_response(status: int, headers: Mapping[str, str], body: bytes, secrets: Secrets) -> Completion:
    """Raises Fault."""
    text = body.decode(errors="replace")
    try:
        data = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        data = None
    if 300 <= status < 400:
        target = secrets.cause(headers.get("location", "another URL"))
        raise Fault(Kind.REJECTED, f"it redirects to {target}, and a key never follows a redirect. Set the final URL.")
    error = dig(data, "error") or dig(data, 0, "error") or dig(data, "choices", 0, "error")
    if status < 300 and not error:
        if not isinstance(dig(data, "choices", 0), dict):
            raise Fault(Kind.PASSING, f"HTTP {status} with no completion in it: {secrets.cause(text)}")
        return _completion(data, secrets)
    message = dig(error, "message") or dig(data, "message") or dig(data, "detail") or error or text
    cause = f"HTTP {status}: {secrets.cause(str(message))}"
    code = dig(error, "code")
    if status < 300:  # Gateways put the real status inside.
        status = code if isinstance(code, int) else 500
    if status == 400 and _FILTERED.search(text):
        return Completion(cause, refused=True)
    raise Fault(_kind(status, text[:4000]), cause, _wait(headers))


def _kind(status: int, body: str) -> Kind:
    if status == 402 or _NO_QUOTA.search(body):
        return Kind.DEAD
    if status == 429:
        return Kind.RATE_LIMIT
    if status >= 500 or status in (408, 409, 425):
        return Kind.PASSING
    if status == 413 or _TOO_LONG.search(body):
        return Kind.TOO_LARGE
    if status == 410 or (status != 401 and _NO_MODEL.search(body)) or (status == 404 and "model" in body.lower()):
        return Kind.NO_MODEL
    return Kind.BAD_REQUEST if status in (400, 422) and not _BAD_KEY.search(body) else Kind.REJECTED


def _wait(headers: Mapping[str, str]) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        if re.fullmatch(r"\d+(\.\d+)?", headers.get(name, "")):
            return float(headers[name]) * unit
    try:
        return parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time()
    except ValueError:
        return None


def _completion(data: Any, secrets: Secrets) -> Completion:
    """`reasoning` and `reasoning_content` are left out: thinking is not the answer."""
    choice = data["choices"][0]
    message = choice.get("message")
    parts = items(message, "content")
    content = dig(message, "content") or dig(message, "tool_calls", 0, "function", "arguments")
    if parts:
        content = "".join(_text(dig(part, "text")) for part in parts if dig(part, "type") in ("text", "output_text"))
    refusal = _text(dig(message, "refusal")) or "".join(_text(dig(part, "refusal")) for part in parts)
    counts = [dig(data, "usage", name) for name in ("prompt_tokens", "completion_tokens")]
    return Completion(
        secrets.hide(refusal or _text(content)),
        bool(refusal) or choice.get("finish_reason") in ("content_filter", "refusal"),
        secrets.hide(printable(_text(data.get("model"))[:200])) or None,
        *(count if isinstance(count, int) and 0 <= count < 2**31 else None for count in counts),
    )


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""
