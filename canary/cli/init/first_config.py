"""The text of a new canary.toml."""

from typing import Any

import tomlkit

_KEYS = {
    "base_url": ("Any OpenAI-compatible endpoint. The cases' code is sent there.", "http://127.0.0.1:11434/v1"),
    "model": ('An exact id, or { file = "review.yaml", key = "llm.model" }.', "qwen2.5-coder:7b"),
    "api_key_env": ("The only variable that a key is read from.", "REVIEW_API_KEY"),
    "prompt": ("A Jinja2 template that shows {{ diff }}. Default: the bundled prompt.", "prompts/review.j2"),
}

_HEAD = """\
# patch-review-canary blocks a push that makes this reviewer worse.
# `canary run` scores it today.

[reviewer]
"""

_CASES = """\
# Changes to this file and the files it names start a check. To add others:
# watch = ["prompts/**"]

[cases]
# Take the cases from this repository, in place of the bundled ones. The reviewer is then sent
# source and test files from its tree and from its history, after a scan for secrets.
"""

_TAIL = """\
rotate = "weekly"
generation = 1

[gate]
# The most that a harmless change risks being blocked.
# false_blocks = 0.01
# The loss of recall that a pass rules out. Larger is cheaper.
{drop}
# The floors of `canary run`. Once stated here, they also block a push that has no earlier reviewer to compare with.
# min_recall = 0.9
# min_precision = 0.9
# When the endpoint is down: "warn" or "block".
on_inconclusive = "warn"
"""

_FOR_AN_AGENT = """\
smallest_drop = 0.3
# Seconds for one decision. An agent takes minutes for each case.
deadline = 7200"""


def first_config(reviewer: dict[str, Any], own_code: bool, is_agent: bool) -> str:
    """Keys that are not settled stand as commented examples."""
    lines = [_line(key, value) for key, value in reviewer.items() if key not in _KEYS]
    for key, (purpose, example) in _KEYS.items():
        if key in reviewer:
            lines.append(f"# {purpose}\n{_line(key, reviewer[key])}")
        elif "workflow" not in reviewer and (key != "prompt" or "preset" not in reviewer):
            lines.append(f"# {purpose}\n# {_line(key, example)}")
    tail = _TAIL.format(drop=_FOR_AN_AGENT if is_agent else "# smallest_drop = 0.15")
    return _HEAD + "".join(lines) + _CASES + ("" if own_code else "# ") + _line("repo", ".") + tail


def _line(key: str, value: Any) -> str:
    if isinstance(value, dict):
        return f"{key} = {{ {tomlkit.dumps(value).strip().replace(chr(10), ', ')} }}\n"
    return tomlkit.dumps({key: value})
