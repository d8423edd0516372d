"""What an HTTP response means: a completion, or one kind of fault."""

import json
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from enum import Enum, auto

from canary.review.replies.scanning import count_at, dig, items, text_at
from canary.review.secrecy import Secrets

_NO_QUOTA = re.compile(
    r"insufficient_(quota|credit|funds)|billing_(hard_limit|not_active)|credit balance"
    r"|budget.(has been )?exceeded|exceeded.?budget",
    re.I,
)
_FILTERED = re.compile(r"content_filter|content_policy|ResponsibleAIPolicy|invalid_prompt|flagged.(for|input)", re.I)
_STOPPED_BY_FILTER = re.compile(r"content_filter|refusal|safety|prohibited_content|recitation|blocklist", re.I)
_STOPPED_AT_CAP = re.compile(r"(model_)?length|max_(output_)?tokens", re.I)
_TOO_LONG = re.compile(r"context.(length|size|window)|too (long|large|many tokens)", re.I)
_CAP_TOO_HIGH = re.compile(r"max_\w*tokens\W+(is )?too large(?!.*context.length)", re.I)
_NEVER_FITS = re.compile(r"request (is )?too large", re.I)
_BAD_KEY = re.compile(r"api.?key", re.I)
_NO_MODEL = re.compile(
    r"(model|deployment).{0,200}(not.?found|not exist|decommissioned|deprecated|retired|no longer)"
    r"|(unknown|invalid|no such|not a valid|unsupported).model",
    re.I,
)
# No tokenizer joins two of these pieces, so their number is a floor on a text's tokens.
_PIECES = re.compile(r"[^\s\w]*+[^\W\d]++|\d++")
_WINDOW_STEP = 1024  # tokens
_WINDOW_SLACK = 8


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
    """As it came, so it may hold a key."""

    text: str
    tool_arguments: str = ""
    refused: bool = False
    cut_off: bool = False
    model: str = ""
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
        return completion_in(data)
    message = dig(error, "message") or dig(data, "message") or dig(data, "detail") or error or text
    cause = f"HTTP {status}: {secrets.cause(str(message))}"
    code = dig(error, "code")
    if status < 300:  # Gateways put the real status inside.
        status = code if isinstance(code, int) else 500
    if status in (400, 403) and _FILTERED.search(text):
        return Completion(cause, refused=True)
    kind, wait = _kind(status, text[:4000]), _wait(headers)
    raise Fault(Kind.RATE_LIMIT if status in (503, 529) and kind is Kind.PASSING and wait else kind, cause, wait)


def _kind(status: int, body: str) -> Kind:
    if status == 402 or _NO_QUOTA.search(body):
        return Kind.DEAD
    if status == 429:
        return Kind.TOO_LARGE if _NEVER_FITS.search(body) else Kind.RATE_LIMIT
    if status >= 500 or status in (408, 409, 425):
        return Kind.PASSING
    if status == 413 or (_TOO_LONG.search(body) and not _CAP_TOO_HIGH.search(body)):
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


def completion_in(data: object) -> Completion:
    """`reasoning` and `reasoning_content` are left out: thinking is not the answer."""
    message, reason = dig(data, "choices", 0, "message"), text_at(data, "choices", 0, "finish_reason")
    if reason.lower() == "error":
        raise Fault(Kind.PASSING, 'the model stopped with finish_reason "error"')
    parts = items(message, "content")
    texts = (text_at(part, "text") for part in parts if dig(part, "type") in ("text", "output_text"))
    refusal = text_at(message, "refusal") or "".join(text_at(part, "refusal") for part in parts)
    calls = (dig(call, "function", "arguments") for call in items(message, "tool_calls"))
    return Completion(
        refusal or text_at(message, "content") or "".join(texts),
        "\n".join(call if isinstance(call, str) else json.dumps(call) for call in calls if call),
        refused=bool(refusal or _STOPPED_BY_FILTER.match(reason)),
        cut_off=bool(_STOPPED_AT_CAP.fullmatch(reason)),
        model=text_at(data, "model"),
        prompt_tokens=count_at(data, "usage", "prompt_tokens"),
        completion_tokens=count_at(data, "usage", "completion_tokens"),
    )


def check_read_whole(completion: Completion, messages: list[dict[str, str]]) -> None:
    """Ollama cuts a prompt down to its context window, and only the count of tokens shows it. Raises Fault.

    A count is also low where a server leaves out what it had cached, so it must be the size of a window too.
    """
    read = completion.prompt_tokens or 0
    near_step = (read + _WINDOW_SLACK) % _WINDOW_STEP <= 2 * _WINDOW_SLACK
    is_window = read > _WINDOW_STEP / 2 and (near_step or (read >= 2000 and read % 1000 in (0, 999)))
    if is_window and read < (sent := sum(len(_PIECES.findall(message["content"])) for message in messages)):
        raise Fault(
            Kind.TOO_LARGE,
            f"the server read only {read:,} tokens of a prompt that has at least {sent:,}. "
            "Widen its context window: for Ollama, with OLLAMA_CONTEXT_LENGTH.",
        )
