"""The answer, the usage and the failure inside the JSON that Claude Code, Codex and Gemini CLI print."""

import json
from collections.abc import Iterable
from typing import Any

from canary.model.answer import Review
from canary.review.replies.scanning import Scanned, count_at, dig, text_at

_Events = list[dict[str, Any]]
_CLAUDES_INPUT = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


def unwrap(scanned: Scanned) -> Review | None:
    """A review whose text is the agent's last message, which is `malformed` until it is read, or else its failure."""
    if not scanned.text.endswith(("}", "]")):
        return None
    events = scanned.objects
    return (_claude(events) or _codex(events) or _gemini(events)) if events else None


def _of_type(events: _Events, *types: str) -> _Events:
    return [event for event in events if event.get("type") in types]


def _total(counts: Iterable[int | None]) -> int | None:
    given = [count for count in counts if count is not None]
    return sum(given) if given else None


def _claude(events: _Events) -> Review | None:
    results = [event for event in _of_type(events, "result") if "is_error" in event or "subtype" in event]
    if not results:
        return None
    result = results[-1]
    text, structured, cost = text_at(result, "result"), result.get("structured_output"), result.get("total_cost_usd")
    failed = bool(result.get("is_error")) or text_at(result, "subtype").startswith("error")
    if failed:
        text = f"Claude Code failed: {text or text_at(result, 'errors', 0) or text_at(result, 'subtype')}"
    elif structured is not None:
        text = json.dumps(structured, ensure_ascii=False, default=str)
    return Review(
        "refusal" if result.get("stop_reason") == "refusal" else "error" if failed else "malformed",
        text=text,
        prompt_tokens=_total(count_at(result, "usage", name) for name in _CLAUDES_INPUT),
        completion_tokens=count_at(result, "usage", "output_tokens"),
        cost=float(cost) if isinstance(cost, int | float) and 0 <= cost < 1e6 else None,
        cut_off=not failed and result.get("stop_reason") == "max_tokens",
    )


def _codex(events: _Events) -> Review | None:
    if not _of_type(events, "thread.started", "turn.started", "turn.completed", "turn.failed"):
        return None
    # An `error` event also announces a reconnection, so it counts only if no turn is completed after it.
    ends = _of_type(events, "turn.completed", "turn.failed", "error")
    failed = dig(ends[-1:], 0, "type") != "turn.completed"
    said = [each for each in _of_type(events, "item.completed") if dig(each, "item", "type") == "agent_message"]
    cause = text_at(ends[-1:], 0, "error", "message") or text_at(ends[-1:], 0, "message") or "its turn did not end"
    return Review(
        "error" if failed else "malformed",
        text=f"Codex failed: {cause}" if failed else text_at(said[-1:], 0, "item", "text"),
        prompt_tokens=_total(count_at(end, "usage", "input_tokens") for end in ends),
        completion_tokens=_total(count_at(end, "usage", "output_tokens") for end in ends),
    )


def _gemini(events: _Events) -> Review | None:
    last = events[-1]
    is_theirs = "stats" in last or "session_id" in last or last.keys() == {"response"}
    if not is_theirs or not (isinstance(last.get("response"), str) or isinstance(last.get("error"), dict)):
        return None
    models = dig(last, "stats", "models")
    used = [dig(model, "tokens") for model in models.values()] if isinstance(models, dict) else []
    failed = bool(last.get("error"))
    return Review(
        "error" if failed else "malformed",
        text=f"Gemini CLI failed: {text_at(last, 'error', 'message')}" if failed else text_at(last, "response"),
        prompt_tokens=_total(count_at(tokens, "prompt") for tokens in used),
        completion_tokens=_total(count_at(tokens, name) for tokens in used for name in ("candidates", "thoughts")),
    )
