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

_TAIL = """\
# Changes to this file and the files it names start a check. To add others:
# watch = ["prompts/**"]

[cases]
# Plant defects in your own code, in place of the bundled fixtures. The reviewer is then sent that code.
# A small repository has few sites (`canary generate --repo .` counts them), so only large losses would show.
# repo = "."
rotate = "weekly"
generation = 1

[gate]
# The floors decide `canary run`, and a push with no earlier reviewer to compare with.
min_recall = 0.9
min_precision = 0.9
# When the endpoint is down: "warn" or "block".
on_inconclusive = "warn"
"""


def first_config(reviewer: dict[str, Any]) -> str:
    """Keys that are not settled stand as commented examples."""
    lines = [_line(key, value) for key, value in reviewer.items() if key not in _KEYS]
    for key, (purpose, example) in _KEYS.items():
        if key in reviewer:
            lines.append(f"# {purpose}\n{_line(key, reviewer[key])}")
        elif key != "prompt" or "preset" not in reviewer:
            lines.append(f"# {purpose}\n# {_line(key, example)}")
    return _HEAD + "".join(lines) + _TAIL


def _line(key: str, value: Any) -> str:
    if isinstance(value, dict):
        return f"{key} = {{ {tomlkit.dumps(value).strip().replace(chr(10), ', ')} }}\n"
    return tomlkit.dumps({key: value})
