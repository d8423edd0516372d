"""GitHub's `${{ }}` expressions."""

import json
import math
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from lark import Lark, LarkError, Token, Tree

_GRAMMAR = r"""
?either: both | either "||" both
?both: equal | both "&&" equal
?equal: order | equal EQUAL order -> compare
?order: unary | order ORDER unary -> compare
?unary: value | "!" unary -> negate
?value: NUMBER | STRING | NAME | "(" either ")"
    | NAME "(" (either ("," either)*)? ")" -> call
    | value "." NAME -> member
    | value "." "*" -> each
    | value "[" either "]" -> index
EQUAL: "==" | "!="
ORDER: "<=" | ">=" | "<" | ">"
NAME: /[A-Za-z_][\w-]*/
NUMBER: /-?\d+(\.\d+)?/
STRING: /'([^']|'')*'/
%ignore /\s+/
"""
EXPRESSION = re.compile(r"\$\{\{((?:'[^']*'|[^'}]|\}(?!\}))*+)\}\}")
_WORDS = {"true": True, "false": False, "null": None}
_COMPARE = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt}
_COMPARE[">="] = operator.ge


class Unavailable(Exception):
    """A value that cannot be had here. The message names it, and says what to do."""


@dataclass(frozen=True)
class Unset:
    """A secret or a variable that the environment lacks. As on GitHub, `||` passes over it."""

    names: tuple[str, ...]

    def __bool__(self) -> bool:
        return False

    def error(self) -> Unavailable:
        variables = " or ".join(name.partition(".")[2] for name in self.names)
        return Unavailable(
            f"{' or '.join(self.names)} is needed, and {variables} is not set. "
            "Export it (as an empty value, if it has none on GitHub)."
        )


class Later(str):
    """In a rehearsal, it stands for what an earlier step will give."""


class _Each(list[Any]):
    """What `.*` gives."""


def render(text: str, contexts: Mapping[str, Any]) -> str:
    """A context is data, or a function from a key to its value."""
    return EXPRESSION.sub(lambda found: as_text(evaluate(found[1], contexts)), text)


def evaluate(expression: str, contexts: Mapping[str, Any]) -> Any:
    try:
        return _value(_parser().parse(expression), contexts)
    except (LarkError, TypeError, ValueError, LookupError, RecursionError):
        shown = " ".join(expression.split())[:80]
        raise Unavailable(f"${{{{ {shown} }}}} cannot be worked out. Check it with actionlint.") from None


def as_text(value: Any) -> str:
    if isinstance(value, Unset):
        raise value.error()
    if isinstance(value, list | dict):
        return "Array" if isinstance(value, list) else "Object"
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="either", parser="lalr")


def _value(node: Any, contexts: Mapping[str, Any]) -> Any:
    if isinstance(node, Token):
        return _atom(node, contexts)
    assert isinstance(node, Tree)
    parts: list[Any] = node.children
    if node.data == "call":
        return _call(parts[0].lower(), [_value(part, contexts) for part in parts[1:]])
    first = _value(parts[0], contexts)
    match node.data:
        case "either":
            second = first if _truth(first) else _value(parts[1], contexts)
            both_unset = isinstance(first, Unset) and isinstance(second, Unset)
            return Unset(first.names + second.names) if both_unset else second
        case "both":
            return _value(parts[1], contexts) if _truth(_plain(first)) else _plain(first)
        case "negate":
            return not _truth(_plain(first))
        case "compare":
            return _compare(_COMPARE[parts[1]], _plain(first), _plain(_value(parts[2], contexts)))
        case "each":
            return _Each(first.values() if isinstance(first, dict) else first if isinstance(first, list) else ())
    return _member(first, str(parts[1]) if node.data == "member" else _value(parts[1], contexts))


def _atom(token: Token, contexts: Mapping[str, Any]) -> Any:
    if token.type != "NAME":
        return json.loads(token) if token.type == "NUMBER" else token[1:-1].replace("''", "'")
    return _WORDS[token] if token in _WORDS else contexts[token.lower()]


def _member(holder: Any, key: Any) -> Any:
    if callable(holder):
        return holder(str(key))
    if isinstance(holder, Later):
        return holder
    if isinstance(holder, _Each):
        return _Each(value for each in holder if (value := _member(each, key)) is not None)
    if isinstance(holder, list):
        return holder[key] if isinstance(key, int) and 0 <= key < len(holder) else None
    names = {name.lower(): name for name in holder} if isinstance(holder, dict) else {}
    return holder[names[str(key).lower()]] if str(key).lower() in names else None


def _plain(value: Any) -> Any:
    """A test of an unset variable has an answer. One of a secret would pick a branch that GitHub may not."""
    if isinstance(value, Unset) and any(name.startswith("secrets.") for name in value.names):
        raise value.error()
    return "" if isinstance(value, Unset) else value


def _truth(value: Any) -> bool:
    return isinstance(value, list | dict) or bool(value)


def _compare(holds: Callable[[Any, Any], bool], left: Any, right: Any) -> bool:
    if isinstance(left, str) and isinstance(right, str):
        return holds(left.lower(), right.lower())
    return holds(_number(left), _number(right))


def _number(value: Any) -> float:
    try:
        return math.nan if isinstance(value, list | dict) else float(value or 0)
    except ValueError:
        return math.nan


def _call(name: str, values: list[Any]) -> Any:
    if name not in _FUNCTIONS:
        raise Unavailable(f"{name}() cannot be worked out here. Write its value in the step.")
    return _FUNCTIONS[name](*(value if name in ("format", "fromjson") else _plain(value) for value in values))


def _contains(holder: Any, item: Any) -> bool:
    if isinstance(holder, list):
        return any(_compare(operator.eq, each, item) for each in holder)
    return as_text(item).lower() in as_text(holder).lower()


def _format(text: str, *values: Any) -> str:
    return re.sub(r"\{\{|\}\}|\{(\d+)\}", lambda at: as_text(values[int(at[1])]) if at[1] else at[0][0], text)


def _case(*values: Any) -> Any:
    return next((value for test, value in zip(values[:-1:2], values[1::2], strict=True) if test), values[-1])


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "contains": _contains,
    "startswith": lambda text, start: as_text(text).lower().startswith(as_text(start).lower()),
    "endswith": lambda text, end: as_text(text).lower().endswith(as_text(end).lower()),
    "format": _format,
    "join": lambda items, glue=",": glue.join(map(as_text, items if isinstance(items, list) else [items])),
    "tojson": lambda value: json.dumps(value, indent=2, ensure_ascii=False),
    "fromjson": lambda text: text if isinstance(text, Later) else json.loads(as_text(text)),
    "case": _case,
    "success": lambda: True,
    "always": lambda: True,
    "failure": lambda: False,
    "cancelled": lambda: False,
}
